#pragma once

#include <span>

#include "physics/stepped/float_bodies.hpp"

namespace carom::stepped {

/// A quick and rough test of what a pair of spheres may do in a substep.
struct ApproachTest {
    double duration;
    // A lasting contact takes the gentle speed plus `speed_per_overlap` times its overlap without
    // an impact, up to the top speed.
    double gentle_speed;
    double speed_per_overlap;
    double top_speed;
    double negligible_gap;  ///< In reaches. Spheres this close meet at once.

    /// A little less than that speed, times the reach. `overlap` is reach² − distance².
    [[nodiscard]] double taken(double overlap, double reach) const {
        return 0.9 * std::min(gentle_speed * reach + speed_per_overlap / 2 * std::max(overlap, 0.0),
                              top_speed * reach);
    }
    /// Two spheres that are both this slow have no impact in a lasting contact.
    [[nodiscard]] double slow_speed() const { return 0.43 * std::min(gentle_speed, top_speed); }
};

/// An `ApproachTest` for `FloatBodies`, in their units. It passes a few pairs more,
/// so its rounding decides nothing.
struct RoughTest {
    const FloatBody* bodies;
    bool is_periodic;
    glm::vec3 period;
    glm::vec3 inverse_period;  ///< 0 along other axes.
    float widening;
    float lookahead;
    float gentle_speed;
    float speed_per_overlap;
    float top_speed;
    // For the rounding of a distance, and of its product with a speed.
    float slack = 0;
    float closing_slack = 0;
    /// Only the nearest image is tested. A pair with a longer reach could meet in another, and
    /// passes.
    float greatest_reach = 0;
    float start = 0;  ///< In the substep.
    float near_gap = 0;

    RoughTest(const ApproachTest& test, const FloatBodies& flights, const Space& space);
    /// After the flights' top speed has risen.
    void follow(const FloatBodies& flights);
};

/// A bit for each of up to 64 pairs.
struct PairBits {
    static constexpr std::size_t most = 64;

    std::uint64_t touching = 0;  ///< They may, during the substep.
    std::uint64_t fast = 0;      ///< Maybe too fast for a lasting contact.
    std::uint64_t near = 0;      ///< Their gap is under `near_gap`.

    [[nodiscard]] std::uint64_t approaching(std::uint64_t lasting) const {
        return touching & (fast | ~lasting);
    }
};

/// Tests pairs of spheres in vector lanes, and fills a `PairBits` for each 64 of them.
void test_pairs(std::span<const NeighborPair> pairs, const RoughTest& test, PairBits* bits);

/// Appends those of the slots whose spheres are faster than this.
void find_fast(std::span<const std::uint32_t> slots, const FloatBodies& flights, double speed,
               std::vector<std::uint32_t>& fast);

}  // namespace carom::stepped
