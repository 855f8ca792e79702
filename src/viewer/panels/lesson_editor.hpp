#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// A section in which a scene's author sets its title, description, controls, readouts and units.
void draw_lesson_editor(Session& session, Widgets& widgets);

}  // namespace carom
