#pragma once

#include "camera/orbit_camera.hpp"

namespace carom {

/// At the head of a pane: how it turns, and what came of that. On the path through the keyframes,
/// that is its interpolation, and otherwise its way of following a drag.
void draw_pane_caption(const OrbitCamera& camera, std::size_t index, const Pane& pane);

}  // namespace carom
