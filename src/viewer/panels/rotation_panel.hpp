#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The arcball's modes, its live quaternion and matrix, and the standard views.
void draw_rotation_panel(Session& session, Widgets& widgets);

}  // namespace carom
