#pragma once

#include "carom/scene.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The scene's title and description. A click on the title folds the description away.
void draw_instructions(const Scene& scene, Widgets& widgets, bool& folded);

}  // namespace carom
