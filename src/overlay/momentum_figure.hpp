#pragma once

#include "overlay/chart_figure.hpp"

namespace carom {

/// A chart's arrows laid tip to tail, and their sum, in the colours of its traces.
void draw_momentum_figure(ImDrawList& list, const Chart& chart, std::span<const Trace> traces,
                          Vec2 corner, Vec2 size);

}  // namespace carom
