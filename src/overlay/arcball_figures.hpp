#pragma once

#include "camera/orbit_camera.hpp"
#include "overlay/text.hpp"

// Figures drawn over the scene. Panes are in window coordinates.

namespace carom {

/// The ball, and the arc of the drag in progress.
void draw_arcball(const Arcball& arcball, const Pane& pane);
/// ex, ey and ez, in the lower left corner.
void draw_axes(const Pane& pane);
/// At the foot of a split view's pane: its mode, and how far the last drag turned it.
void draw_comparison(const OrbitCamera& camera, std::size_t index, bool beside_axes,
                     const Pane& pane);

}  // namespace carom
