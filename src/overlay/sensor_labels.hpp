#pragma once

#include "camera/pane.hpp"
#include "carom/simulation.hpp"

namespace carom {

/// Each sensor's name and counts, on a card beneath it. Where cards would crowd each other, as over
/// narrow bins, the count inside and the name go beneath each sensor like the labels of an axis,
/// and the one under the pointer gets its card.
void draw_sensor_labels(const Snapshot& snapshot, const std::vector<SensorCount>& counts,
                        const View& view, const Pane& pane);

}  // namespace carom
