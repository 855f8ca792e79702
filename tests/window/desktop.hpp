#pragma once

#include "carom/scene.hpp"
#include "render/image.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {

/// The real program on an X server of its own, worked through xdotool as a user would.
class Desktop : public testing::Test {
protected:
    Desktop();

    /// Replaces the preferences, which at first unfold All settings.
    void prefer(const std::string& preferences);
    /// Starts `carom view` with `--out saved.toml` if it `saves`, and waits until it shows spheres.
    void open(const std::string& arguments, const Words& environment = {}, bool saves = true);
    /// Presses Ctrl+Q, and returns what was saved.
    Scene quit();

    /// Runs an X program on this display.
    Outcome on_display(const Words& command);
    void xdotool(const std::string& arguments);
    void move_to(glm::ivec2 pixel);
    void drag(glm::ivec2 from, glm::ivec2 to, int button = 1);

    [[nodiscard]] bool shows(const std::string& widget) const;
    /// Left, top, right and bottom. The scene is the widget "viewport".
    [[nodiscard]] glm::dvec4 bounds_of(const std::string& widget) const;
    /// A point on a widget, `share` of the way along it.
    [[nodiscard]] glm::ivec2 place_of(const std::string& widget, double share = 0.5) const;
    /// "above" or "below" if it is scrolled away, and otherwise empty.
    [[nodiscard]] std::string side_out_of_sight(const std::string& widget) const;
    void scroll_to(const std::string& widget);
    /// Scrolls to it first.
    void click(const std::string& widget, double share = 0.5);
    void type_into(const std::string& widget, const std::string& text);
    /// Presses F12. Since input is handled in order, this also waits for all before it.
    Image screenshot();

    Folder folder_;
    Process server_;
    std::string display_;
    std::string window_;
    std::unique_ptr<Process> viewer_;
};

}  // namespace carom::test
