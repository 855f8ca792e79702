#pragma once

#include "camera/pane.hpp"
#include "render/color_scale.hpp"

namespace carom {

/// Round values along a scale, no more than `most` of them.
[[nodiscard]] std::vector<double> ticks_of(const ColorScale& scale, int most);

/// What the colours of the spheres or of the force chains mean, in the lower right corner of a pane
/// in window coordinates.
void draw_legend(const ColorScale& scale, const Snapshot& snapshot, const Pane& pane);

/// That corner of the legend, where it shows a ramp of the spheres' colours.
[[nodiscard]] Vec2 ramp_top_right(const Pane& pane);

}  // namespace carom
