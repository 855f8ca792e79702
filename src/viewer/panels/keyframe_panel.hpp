#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// Rows that keep views, and scrub or play the way between them. Their height never changes.
void draw_keyframe_panel(Session& session, Widgets& widgets);

}  // namespace carom
