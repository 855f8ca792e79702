#pragma once

#include "carom/simulation.hpp"

namespace carom {

/// What one frame can tell without its run. The `solver` is empty.
[[nodiscard]] Measurements measurements_of(const Snapshot& snapshot);

}  // namespace carom
