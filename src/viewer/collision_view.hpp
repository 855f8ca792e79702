#pragma once

#include "viewer/collision_parts.hpp"
#include "viewer/session.hpp"
#include "viewer/widgets.hpp"

// The collision that the run has stopped on, drawn over the scene.

namespace carom {

[[nodiscard]] inline ImU32 normal_color() {
    return theme::warning;
}
[[nodiscard]] inline ImU32 tangential_color() {
    return theme::axes[1];
}

/// Turns the camera to face the plane of the collision, and zooms in.
void look_closer(Session& session, const Collision& collision);
/// After Look closer, goes along to each new collision until the user aims the camera elsewhere.
void keep_close_up(Session& session, const Collision& collision);
/// The normal, and each velocity before and after with its normal and tangential parts.
void draw_collision_figure(const Session& session, const Collision& collision);
}  // namespace carom
