#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/impact_lanes.hpp"

namespace carom::stepped {

/// Finds the pairs of spheres that may meet in a substep. Where most spheres are slow, it tests all
/// pairs only now and then. In between, a shortlist suffices: the pairs that nearly touched and
/// were no lasting contacts, and those of any sphere that has since been fast. It only saves time,
/// and is never saved.
class PairShortlist {
public:
    /// To be called when the pairs or the lasting contacts have been listed anew, and when slow
    /// spheres may have moved by more than their speed tells.
    void expire() { time_left_ = 0; }

    /// A sphere that has been hit may have been fast for a part of the substep.
    void note_hits(std::span<const std::uint32_t> slots) {
        hit_.assign(slots.begin(), slots.end());
    }

    /// The numbers of all pairs that may have an event, and of some more. `lasting` has a bit for
    /// each pair; if it is empty, every touch counts.
    [[nodiscard]] std::span<const std::uint32_t> find_approaching(
        const Assembly& assembly, const FloatBodies& flights, const Space& space,
        const ApproachTest& test, std::span<const std::uint64_t> lasting, const Workers& workers);

private:
    void test_all(std::span<const NeighborPair> pairs, const RoughTest& test,
                  const Workers& workers);
    void begin_list(const Assembly& assembly, std::span<const std::uint64_t> lasting);
    void add(std::uint32_t number, const Assembly& assembly,
             std::span<const std::uint64_t> lasting);
    void add_fast_spheres(const Assembly& assembly, std::span<const std::uint64_t> lasting);

    std::vector<std::uint32_t> hit_;      // Slots, in the last substep.
    std::vector<std::uint32_t> fast_;     // Slots.
    std::vector<std::uint8_t> was_fast_;  // By slot: its pairs are listed.
    std::vector<bool> is_listed_;         // By pair.
    // The list. A pair may have become a lasting contact since its bit was taken.
    std::vector<std::uint32_t> numbers_;
    std::vector<NeighborPair> pairs_;
    std::vector<std::uint64_t> was_lasting_;
    double time_left_ = 0;
    int substeps_to_wait_ = 0;  // Before it asks again whether a list would pay.

    std::vector<PairBits> bits_;
    std::vector<std::uint32_t> found_;
};

}  // namespace carom::stepped
