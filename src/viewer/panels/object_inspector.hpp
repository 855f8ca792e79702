#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The inspector's rows for an obstacle, a sensor, an inlet, an outlet or the box's walls.
void inspect_object(SceneEntry entry, Session& session, Widgets& widgets);

}  // namespace carom
