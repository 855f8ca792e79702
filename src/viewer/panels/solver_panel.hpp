#pragma once

#include "viewer/panels/control_rows.hpp"

namespace carom {

/// How the walls move, heat and shake.
void draw_walls_panel(ControlRows& rows);
/// Which solver runs, and why.
void draw_solver_panel(ControlRows& rows);

}  // namespace carom
