#pragma once

#include <span>

#include "physics/stepped/grains.hpp"

namespace carom::stepped {

/// What it takes to bounce. Neither test has a term in time squared, so both are quick and rough.
struct BounceTest {
    double duration;
    double least_speed;

    /// Whether a pair stays apart, or closes too gently.
    [[nodiscard]] bool stays_calm(Vec3 offset, Vec3 velocity, double reach) const {
        const double approach = dot(offset, velocity);
        return std::max(squared(offset) + approach * (2 * duration) - reach * reach,
                        approach + 0.9 * least_speed * reach) >= 0;
    }
};

/// Writes the places in `pairs` of all that do not stay calm, and of some more, and returns how
/// many. It knows nothing of periodic sides, and passes every boundary.
std::size_t find_lively(std::span<const NeighborPair> pairs, const Course* courses, BounceTest test,
                        std::uint32_t* lively);

}  // namespace carom::stepped
