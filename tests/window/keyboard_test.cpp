#include <fmt/format.h>

#include "carom/io.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

/// Keys are pressed by their X11 codes, which name places and not letters.
class WindowKeyboard : public Desktop {
protected:
    static constexpr int place_of_q = 24;
    static constexpr int place_of_o = 32;
    static constexpr int place_of_a = 38;
    static constexpr int place_of_x = 53;
    static constexpr int place_of_m = 58;
    static constexpr int left_control = 37;
    static constexpr int caps_lock = 66;

    void open_with(const std::string& layout) {
        on_display(split("setxkbmap " + layout, ' '));
        open("headon --paused --set view.plot=none --size 900x600");
    }

    void press_with(int modifier, int place) {
        xdotool(fmt::format("keydown {0} key {1} keyup {0}", modifier, place));
    }

    Scene quit_by(int place) {
        press_with(left_control, place);
        EXPECT_TRUE(eventually([&] { return !viewer_->running(); }));
        return load_scene(folder_ / "saved.toml");
    }

    /// Types over a text, which works only if the shortcut has selected all of it.
    void retype_speed(int modifier, int place) {
        click("view.speed");
        xdotool("type 77");
        press_with(modifier, place);
        xdotool("type 3");
        xdotool("key Return");
    }
};

TEST_F(WindowKeyboard, AFrenchOneSelectsAllWithTheKeyThatPrintsA) {
    open_with("fr");
    retype_speed(left_control, place_of_q);
    xdotool(fmt::format("key {}", place_of_m));  // A comma.
    const Scene saved = quit_by(place_of_a);
    EXPECT_EQ(saved.view.speed, 3);
    EXPECT_EQ(saved.view.rotation, RotationMode::quaternion);
}

TEST_F(WindowKeyboard, OnDvorakOnlyTheKeyThatPrintsQQuits) {
    open_with("us -variant dvorak -option ctrl:nocaps");
    press_with(left_control, place_of_q);
    retype_speed(caps_lock, place_of_a);
    EXPECT_EQ(quit_by(place_of_x).view.speed, 3);
}

TEST_F(WindowKeyboard, WithoutLatinLettersTheirPlacesServe) {
    open_with("ru");
    xdotool(fmt::format("key {} key {}", place_of_m, place_of_o));
    const Scene saved = quit_by(place_of_q);
    EXPECT_EQ(saved.view.rotation, RotationMode::matrix);
    EXPECT_EQ(saved.view.projection, Projection::orthographic);
}

}  // namespace
}  // namespace carom::test
