#pragma once

#include "viewer/session.hpp"
#include "viewer/widgets.hpp"

// The collision that the run has stopped on, taken apart.

namespace carom {

/// After Look closer, goes along to each new collision until the user aims the camera elsewhere.
void keep_close_up(Session& session, const Collision& collision);
/// The normal, and each velocity before and after with its normal and tangential parts.
void draw_collision_figure(const Session& session, const Collision& collision);
/// Those parts, momentum and energy, in the window that is being drawn.
void draw_collision_table(Session& session, Widgets& widgets, const Collision& collision);
/// The same, in a card at the top left.
void draw_collision_card(Session& session, Widgets& widgets, const Collision& collision);

}  // namespace carom
