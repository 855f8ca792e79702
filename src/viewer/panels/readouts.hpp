#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// Rows of measurements, as wide as the current window.
void draw_readouts(const Session& session, Widgets& widgets);

}  // namespace carom
