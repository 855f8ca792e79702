#pragma once

#include "viewer/dialogs/dialogs.hpp"

namespace carom {

/// What a file that is playing holds, or the way back to one that is being simulated.
void draw_file_panel(Session& session, Widgets& widgets, Dialogs& dialogs);

}  // namespace carom
