#pragma once

#include "analysis/chart.hpp"
#include "viewer/widgets.hpp"

namespace carom {

/// A series as it is shown.
struct Trace {
    const Series* series;
    ImU32 color;
    bool shown;
};

/// An item of `size`: axes, the traces that are shown, and their values under the pointer.
void draw_chart(const Chart& chart, std::span<const Trace> traces, ImVec2 size);

/// A trace's mark for a legend, in a square of the font's height.
void draw_swatch(const Trace& trace, ImVec2 corner);

}  // namespace carom
