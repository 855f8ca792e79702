#pragma once

#include <span>

#include "physics/stepped/assembly.hpp"

namespace carom::stepped {

/// A quick and rough test of what a pair of spheres may do in a substep.
struct ApproachTest {
    double duration;
    // A lasting contact takes the gentle speed plus `speed_per_overlap` times its overlap without
    // an impact, up to the top speed.
    double gentle_speed;
    double speed_per_overlap;
    double top_speed;

    /// A little less than that speed, times the reach. `overlap` is reach² − distance².
    [[nodiscard]] double taken(double overlap, double reach) const {
        return 0.9 * std::min(gentle_speed * reach + speed_per_overlap / 2 * std::max(overlap, 0.0),
                              top_speed * reach);
    }
};

/// Writes the places in `pairs` of all that may touch and are no lasting contacts, of all lasting
/// contacts that may have an impact, and of some more. Returns how many. It knows nothing of
/// periodic sides. `lasting` has a bit for each pair.
std::size_t find_approaching(std::span<const NeighborPair> pairs, const std::uint64_t* lasting,
                             const Body* bodies, const ApproachTest& test, std::uint32_t* found);

}  // namespace carom::stepped
