#pragma once

#include <memory>
#include <vector>

#include "carom/simulation.hpp"

namespace carom {

/// A moment that a run passed between two frames, kept so that its plots have no gap.
struct Waypoint {
    Snapshot snapshot;
    Measurements measurements;
    std::uint64_t edit = 0;  ///< The last edit before it.
};

/// In order of time.
using Waypoints = std::vector<std::shared_ptr<const Waypoint>>;

}  // namespace carom
