#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// Each velocity's parts, the momentum and the energy, in the window that is being drawn.
void draw_collision_table(Session& session, Widgets& widgets, const Collision& collision);
/// The same, in a card at the top left.
void draw_collision_card(Session& session, Widgets& widgets, const Collision& collision);

}  // namespace carom
