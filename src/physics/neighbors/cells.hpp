#pragma once

#include "carom/scene.hpp"

namespace carom {

/// The cells of the broad phase that a sphere searches, as a window starting now would have them.
[[nodiscard]] std::vector<Region> cells_around(const Snapshot& state, std::size_t sphere);

}  // namespace carom
