#pragma once

#include <imgui.h>

namespace carom {

/// Has each large rectangle of one opaque colour, such as a panel's background, cleared instead of
/// drawn. The pixels are the same, but a software rasteriser is spared a texel and a blend for
/// each, in half of the window.
void clear_plain_areas_instead(ImDrawData& data);

}  // namespace carom
