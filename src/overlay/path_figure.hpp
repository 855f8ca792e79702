#pragma once

#include "camera/orbit_camera.hpp"
#include "overlay/text.hpp"

namespace carom {

[[nodiscard]] ImU32 color_of(Interpolation way);
[[nodiscard]] const char* name_of(Interpolation way);

/// The ways that one direction of the scene takes over the ball, from keyframe to keyframe, by each
/// kind of interpolation. The pane's own stands out, with dots at equal times.
void draw_paths(const OrbitCamera& camera, std::size_t index, const Pane& pane);

}  // namespace carom
