#pragma once

#include <optional>
#include <vector>

#include "camera/pane.hpp"

// Keeps all labels over the scene clear of each other, of figures such as the legend, and of cards.

namespace carom {

/// A rectangle in window coordinates.
struct ScreenRect {
    Vec2 low;
    Vec2 high;

    [[nodiscard]] bool meets(const ScreenRect& other) const {
        return all(lessThan(low, other.high)) && all(lessThan(other.low, high));
    }
    [[nodiscard]] ScreenRect moved(Vec2 offset) const { return {low + offset, high + offset}; }
    [[nodiscard]] Vec2 middle() const { return (low + high) / 2.0; }
};

/// Like Dear ImGui's own state, this belongs to the frame that is being drawn.
struct LabelSpace {
    std::vector<ScreenRect> taken;
    std::vector<ScreenRect> reserved;
};

/// A picture that is drawn in the midst of a window's frame swaps it for its own.
[[nodiscard]] LabelSpace& label_space();

/// Call it once after `ImGui::NewFrame`.
void begin_labels();
/// For a figure with a fixed place. Labels avoid it from now until the end of the next frame, so
/// the order of drawing does not matter in the window.
void reserve_space(const ScreenRect& figure);
/// Takes just that place, or returns false if it is not free.
bool claim_space(const ScreenRect& wanted);
/// Takes the nearest free place in the pane. A label for which there is none is left out.
[[nodiscard]] std::optional<ScreenRect> place_label(ScreenRect wanted, const Pane& pane);

}  // namespace carom
