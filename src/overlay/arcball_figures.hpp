#pragma once

#include <array>

#include "camera/orbit_camera.hpp"
#include "overlay/text.hpp"

// Figures drawn over the scene. Panes are in window coordinates.

namespace carom {

/// The pixel of a point of the ball, given in view axes and radii.
[[nodiscard]] Vec2 place_on_ball(Vec3 point, const Pane& pane);

/// The ball's rim and, unless gimbals stand there, three great circles that turn with the scene.
void draw_ball(const Pane& pane, bool with_circles);
/// A drag's arc on the ball, with its angles.
void draw_arc(const Arcball::Drag& drag, const Pane& pane);
/// The names of the gimbals' axles, and the axis that two of them share in a lock.
void draw_gimbal_labels(const Pane& pane);

/// An end of one of the axes in the corner.
struct AxisTip {
    Axis axis;
    bool opposite;
    Vec2 place;
    double radius;
    double nearness;  ///< 1 if it points at the eye.
};

/// From the farthest to the nearest.
[[nodiscard]] std::array<AxisTip, 6> axis_tips(const Pane& pane);
/// In a small pane the axes would hide too much, and gimbals have their own.
[[nodiscard]] bool has_room_for_axes(const Pane& pane);
/// ex, ey and ez, in the lower left corner.
void draw_axes(const Pane& pane);

}  // namespace carom
