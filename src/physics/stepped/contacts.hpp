#pragma once

#include "base/large_array.hpp"
#include "base/parallel.hpp"
#include "physics/stepped/patch.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

/// Moves the spheres through a substep under gravity and their lasting contacts.
///
/// The pairs are dealt into patches by the slot of their first sphere. Slots follow the grid, so a
/// patch is a slab that touches only the next. All even patches can thus run at once, and then all
/// odd ones, with one result on any number of threads. A last patch takes the pairs that reach
/// further, as across a periodic side.
class Contacts {
public:
    /// Takes over the pairs of the spheres that are awake, and their loads.
    void pack(const Grains& grains, const World& world, const Workers& workers);
    /// Hands the loads back, before the pairs or the sleepers change.
    void unpack(Grains& grains, const Workers& workers) const;

    Strain advance(Grains& grains, const World& world, const Substep& substep,
                   const Workers& workers, SubstepTotals& totals);

    [[nodiscard]] std::size_t bytes() const;

    /// The normal force on a pair that is awake.
    [[nodiscard]] double force_on(std::uint32_t pair) const {
        return patches_[homes_[pair]].normal_impulse(seats_[pair]) / last_duration_;
    }

private:
    template <class Task>
    void for_each_patch(const Workers& workers, Task task);

    std::vector<Patch> patches_{1};
    // By pair: its patch, and its place there.
    std::vector<std::uint32_t> homes_;
    std::vector<std::uint32_t> seats_;
    double last_duration_ = 1;  // Of the substep that the blocks' impulses belong to.
    // By slot: what all its contacts did to its motion in the last substep, so that a warm start
    // takes no pass over them. While they work, it holds the motion from before.
    LargeArray<Motion> reactions_;
    bool is_freshly_packed_ = true;
};

}  // namespace carom::stepped
