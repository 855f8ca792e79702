#pragma once

#include "camera/pane.hpp"
#include "render/color_scale.hpp"

namespace carom {

/// Round values along a scale, no more than `most` of them.
[[nodiscard]] std::vector<double> ticks_of(const ColorScale& scale, int most);

/// What the colours of the spheres or of the force chains mean, in the lower right corner of a pane
/// in window coordinates.
void draw_legend(const ColorScale& scale, const Snapshot& snapshot, const Pane& pane);

}  // namespace carom
