#pragma once

#include <string_view>

#include "camera/orbit_camera.hpp"
#include "viewer/theme.hpp"

// Figures drawn over the scene. Panes are in window coordinates.

namespace carom {

/// The ball, and the arc of the drag in progress.
void draw_arcball(const Arcball& arcball, const Pane& pane);
/// ex, ey and ez, in the lower left corner.
void draw_axes(const Pane& pane);
/// Beside the axes of a split view's pane: its mode, and how far the `last` drag turned it.
void draw_comparison(const OrbitCamera& camera, std::size_t index,
                     std::optional<Arcball::Drag> last, const Pane& pane);

[[nodiscard]] Vec2 size_of(std::string_view text);
/// Text as it is, over the scene. `anchor` says which part of it lies at `place`, from (0, 0) for
/// its top left corner to (1, 1).
void draw_text(std::string_view text, Vec2 place, Vec2 anchor, ImU32 color);

}  // namespace carom
