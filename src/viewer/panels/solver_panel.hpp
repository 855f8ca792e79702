#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The walls' speed and temperature.
void draw_walls_panel(Session& session, Widgets& widgets);
/// Which solver runs, and why.
void draw_solver_panel(Session& session, Widgets& widgets);

}  // namespace carom
