#pragma once

#include "overlay/theme.hpp"

namespace carom {

enum class Icon { play, pause, frame_back, frame_on, restart, undo, redo, close, up, folder };

/// About as high as the text.
void draw_icon(Icon icon, Vec2 center, ImU32 color);

}  // namespace carom
