#pragma once

#include "window/desktop.hpp"

namespace carom::test {

/// A flat scene seen from above, so that places in it are pixels that a test can work out. A frame
/// lasts half a unit of time.
class Table : public Desktop {
protected:
    void open_table(const std::string& contents, bool saves = true) {
        folder_.write("table.toml",
                      contents +
                          "\n[physics]\ndimensions = 2\n[view]\norientation = [1, 0, 0, 0]\n"
                          "projection = \"orthographic\"\ndistance = 15\nspeed = 30\n"
                          "paused = true\nocclusion = false\n");
        open("table.toml --size 1520x682", {}, saves);
    }

    /// The viewport's 600 pixels span 9, so 1.5 is 100 pixels.
    [[nodiscard]] glm::ivec2 pixel(double x, double y) const {
        return place_of("viewport") + glm::ivec2{1, 0} +
               glm::ivec2(round(Vec2{x - 5, 5 - y} * (100 / 1.5)));
    }

    void click_at(double x, double y) {
        move_to(pixel(x, y));
        xdotool("click --delay 0 1");
    }

    void wait_for(const std::string& widget, bool shown = true) const {
        ASSERT_TRUE(eventually([&] { return shows(widget) == shown; })) << widget;
    }

    void wait_for_title(const std::string& title) {
        ASSERT_TRUE(eventually([&] {
            return on_display({"xdotool", "getwindowname", window_}).out == title + " - carom\n";
        })) << title;
    }

    /// One at rest at (6.5, 5.6), and one that sets off toward it from (2, 5).
    static constexpr const char* two_discs =
        "[[sphere]]\nposition = [2, 5, 5]\nvelocity = [1, 0, 0]\n"
        "[[sphere]]\nposition = [6.5, 5.6, 5]\n";
};

}  // namespace carom::test
