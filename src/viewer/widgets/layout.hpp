#pragma once

#include "overlay/theme.hpp"
#include "viewer/state/viewport.hpp"

namespace carom {

/// Begins a window that fills a rectangle, and that the user cannot move.
void begin_docked(const char* name, Vec2 corner, Vec2 size, Vec2 padding, bool scrolls = false);
/// Begins an invisible window that takes the pointer from the scene, for a button that fills it.
void begin_handle(const char* name, Vec2 corner, Vec2 size, ImGuiWindowFlags more_flags = 0);
/// Begins a window that floats over the scene. `anchor` is the same corner or edge of both the card
/// and the viewport, from (0, 0) to (1, 1).
void begin_card(const char* name, const Viewport& viewport, Vec2 anchor, float width,
                bool takes_input);
/// Ends a card at the foot of the viewport, and returns what is left above it for the next one.
[[nodiscard]] Viewport end_card_at_foot(const Viewport& viewport);

void draw_rule();
/// The width of each of `count` items that share the rest of the line.
[[nodiscard]] float equal_width(int count);
/// What a button needs for its label.
[[nodiscard]] float width_for(const char* label);
/// Where the line ends, in the window's coordinates.
[[nodiscard]] float right_edge();

}  // namespace carom
