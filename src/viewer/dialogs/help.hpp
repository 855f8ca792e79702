#pragma once

namespace carom {

/// The keys and the mouse, in two columns if the window has the room.
void draw_help();

}  // namespace carom
