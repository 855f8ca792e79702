#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// What can be clicked in the panes themselves: the axes in their corners, and the angles of the
/// gimbals. Returns the part of the viewport that is left for other cards.
[[nodiscard]] Viewport draw_pane_controls(Session& session, Widgets& widgets);

}  // namespace carom
