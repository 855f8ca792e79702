#pragma once

#include "camera/pane.hpp"

namespace carom {

/// Names each inlet and outlet, and says when each gate opens.
void draw_object_labels(const Snapshot& snapshot, const View& view, const Pane& pane);

}  // namespace carom
