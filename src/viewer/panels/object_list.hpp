#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The panel's section that lists the walls, obstacles, sensors, inlets and outlets, for selecting
/// those out of sight.
void draw_object_list(Session& session, Widgets& widgets);

}  // namespace carom
