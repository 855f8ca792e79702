#pragma once

#include "viewer/state/viewport.hpp"

namespace carom {

/// Where the parts of the window go. None covers another.
struct WindowLayout {
    enum class Strip { none, usual, tall };

    /// All lengths are in window coordinates.
    struct Needs {
        Vec2 window;
        double em;       ///< The height of the font.
        double toolbar;  ///< Its height.
        double banner;   ///< The height of the instructions, if they were above the scene.
        Strip strip = Strip::none;
        bool drawer_open = false;
    };

    /// The scene alone.
    explicit WindowLayout(Vec2 window = Vec2{1}) : scene{Vec2{0}, window} {}
    explicit WindowLayout(const Needs& needs);

    /// In a window that is small for its text, the toolbar and most of the panel wait in a drawer.
    bool has_drawer = false;
    bool drawer_closed = false;
    /// Whether the panel is as wide as the window: a banner above the scene or, as an open drawer,
    /// a sheet below it.
    bool is_stacked = false;
    Viewport scene;
    Viewport panel;
    Viewport time_bar;
    Viewport strip{Vec2{0}, Vec2{0}};  ///< For the plot.
};

}  // namespace carom
