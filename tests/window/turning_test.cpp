#include <fmt/format.h>

#include "camera/pose.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

class WindowTurning : public Desktop {
protected:
    void open_unturned(const std::string& more = "") {
        folder_.write("a.toml",
                      "[view]\npaused = true\norientation = [1, 0, 0, 0]\nocclusion = false\n"
                      "[[sphere]]\nposition = [8, 8, 5]\n");
        open("a.toml --size 1300x760" + more);
    }

    /// The pixel of a pointer that is given in radii of the ball, in one of several panes.
    [[nodiscard]] glm::ivec2 on_ball(Vec2 pointer, int pane = 0, int panes = 1) const {
        const glm::dvec4 all = bounds_of("viewport");
        const Vec2 size{(all[2] - all[0]) / panes, all[3] - all[1]};
        return round(Vec2{all[0], all[1]} + size * Vec2{pane + 0.5, 0.5} +
                     0.45 * std::min(size.x, size.y) * Vec2{pointer.x, -pointer.y});
    }

    static Quat about(Vec3 axis, double degrees) { return angleAxis(glm::radians(degrees), axis); }

    static double degrees_off(const std::optional<Quat>& found, Quat expected) {
        return glm::degrees(angle_between(found.value(), expected));
    }
};

TEST_F(WindowTurning, InGimbalLockADragAroundTheRimRollsOnlyTheArcballs) {
    open_unturned();
    click("view.euler");
    screenshot();  // By then the new card has found its place.
    type_into("euler.pitch", "90");
    drag(on_ball({1.05, 0}, 2, 3), on_ball({1.05, 1.05 * std::tan(glm::radians(20.0))}, 2, 3));
    const View saved = quit().view;
    const Quat locked = about({1, 0, 0}, 90);
    EXPECT_LT(degrees_off(saved.orientation, about({0, 0, 1}, 40) * locked), 1.5);
    EXPECT_LT(degrees_off(saved.matrix_orientation, about({0, 0, 1}, 20) * locked), 1);
    EXPECT_LT(degrees_off(saved.euler_orientation, about({0, 1, 0}, -40) * locked), 1.5);

    std::filesystem::rename(folder_ / "saved.toml", folder_ / "compare.toml");
    open("compare.toml --size 1000x600");
    const View reopened = quit().view;
    EXPECT_LT(degrees_off(reopened.orientation, saved.orientation.value()), 1e-9);
    EXPECT_LT(degrees_off(reopened.matrix_orientation, saved.matrix_orientation.value()), 1e-9);
    EXPECT_LT(degrees_off(reopened.euler_orientation, saved.euler_orientation.value()), 1e-6);
}

TEST_F(WindowTurning, OneButtonBringsAllPanesToTheLock) {
    open_unturned(" --set view.split=true --set view.euler=true");
    type_into("euler.yaw", "-30");
    click("euler.lock");
    const View saved = quit().view;
    EXPECT_LT(degrees_off(saved.orientation, about({0, 1, 0}, -30) * about({1, 0, 0}, 90)), 1e-9);
    EXPECT_FALSE(saved.matrix_orientation || saved.euler_orientation);
}

TEST_F(WindowTurning, ANoticeStandsAboveTheGimbalsSliders) {
    open_unturned(" --set view.split=true --set view.euler=true");
    type_into("euler.yaw", "left");
    EXPECT_LT(bounds_of("warning")[3], bounds_of("euler.yaw")[1]);
}

TEST_F(WindowTurning, KeptViewsAreScrubbedBySlerpAndSavedAndNothingPushesThePanel) {
    open_unturned();
    click("fold.keyframes");
    click("fold.numbers");
    ASSERT_TRUE(eventually([&] { return shows("keyframes.keep") && shows("quaternion.value"); }));
    const glm::dvec4 below = bounds_of("fold.settings");
    click("keyframes.keep");
    type_into("quaternion.value", "1,0,1,0");
    click("keyframes.keep");
    type_into("keyframes.time", "8");
    click("view.split");
    click("view.euler");
    ASSERT_TRUE(eventually([&] { return shows("euler.lock"); }));
    EXPECT_EQ(bounds_of("fold.settings"), below);

    // Restarting brings the scene anew from the simulation, which knows nothing of keyframes.
    xdotool("key c r");
    const glm::ivec4 track = bounds_of("keyframes.track");
    move_to({track[0] + 8 + (track[2] - track[0] - 16) / 4, track[1] + 5});
    xdotool("click 1");
    const Scene saved = quit();
    EXPECT_LT(degrees_off(saved.view.orientation, about({0, 1, 0}, 22.5)), 0.6);
    ASSERT_EQ(saved.keyframes.size(), 2U);
    EXPECT_EQ(saved.keyframes[1].time, 8);
    EXPECT_LT(degrees_off(saved.keyframes[1].orientation, about({0, 1, 0}, 90)), 1e-9);
}

TEST_F(WindowTurning, KeptViewsAreNotLostWithoutAsking) {
    open("headon --paused --set view.plot=none --size 900x600", {}, false);
    xdotool("key k ctrl+q");
    EXPECT_TRUE(eventually([&] { return shows("unsaved.discard"); }));
}

TEST_F(WindowTurning, AClickOnAnAxisLooksFromItsSideAndThenFromTheOther) {
    open_unturned();
    click("axes.0.z");
    EXPECT_LT(degrees_off(quit().view.orientation, about({0, 1, 0}, 180)), 1e-9);
    open_unturned();
    click("axes.0.-x");
    EXPECT_LT(degrees_off(quit().view.orientation, about({0, 1, 0}, 90)), 1e-9);
}

TEST_F(WindowTurning, APinnedBallKeepsTheLastArcInSight) {
    open_unturned();
    click("view.pin_ball");
    drag(on_ball({0, 0}), on_ball({-0.5, 0}));
    const glm::ivec2 midway = on_ball({-0.25, 0});
    EXPECT_GT(screenshot().at(midway.x, midway.y).r, 220);
    click("view.pin_ball");
    EXPECT_LT(screenshot().at(midway.x, midway.y).r, 100);
}

}  // namespace
}  // namespace carom::test
