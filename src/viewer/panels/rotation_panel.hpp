#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The arcball's modes, and folds for its numbers and for the keyframes. Only those change its
/// height.
void draw_rotation_panel(Session& session, Widgets& widgets);

}  // namespace carom
