#pragma once

#include <functional>

#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The frame of the panel: a body that scrolls, and a foot for numbers. The foot grows upward over
/// the body, so whatever comes and goes in it moves no slider.
class SidePanel {
public:
    /// `foot` may be empty.
    void draw(const Viewport& area, Widgets& widgets, const std::function<void()>& body,
              const std::function<void()>& foot);
    /// From within the body: the foot must leave all up to here in sight.
    void keep_in_sight();
    void scroll_to_top() { wants_top_ = true; }

    /// What the body took in the last frame.
    [[nodiscard]] double body_height() const { return body_height_; }
    /// Whether the last frame changed a height, which only the next can follow.
    [[nodiscard]] bool is_settling() const { return is_settling_; }

private:
    void measure(float& height);

    float body_height_ = 0;
    float foot_height_ = 0;
    float kept_height_ = 0;
    bool is_settling_ = false;
    bool wants_top_ = false;
};

}  // namespace carom
