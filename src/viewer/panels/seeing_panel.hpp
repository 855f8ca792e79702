#pragma once

#include "render/ambient_occlusion.hpp"
#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// How the scene is drawn, and the user's preferences. `in_motion` is the occlusion that the
/// renderer keeps up with. Returns whether the user asks for `scale` to be fitted afresh.
bool draw_seeing_panel(Session& session, Widgets& widgets, AmbientOcclusion in_motion,
                       const ColorScale& scale);

}  // namespace carom
