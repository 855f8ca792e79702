#pragma once

#include "base/parallel.hpp"
#include "physics/neighbors/broad_phase.hpp"
#include "physics/stepped/grains.hpp"

namespace carom::stepped {

/// Makes the pairs, and sorts the spheres by cell on the way. It holds nothing but working space.
class VerletListBuilder {
public:
    /// Pairs all that could touch while each sphere stays within its `skins[slot].radius` of
    /// where it is, and each wall within `wall_skin`. Loads carry over.
    void rebuild_list(Grains& grains, const World& world, double wall_skin, const Workers& workers);

private:
    void sort(Grains& grains, const World& world, const Workers& workers);
    void find_pairs(const Grains& grains, const World& world, double wall_skin, std::uint32_t slot,
                    std::vector<NeighborPair>& pairs) const;
    void carry_loads(Grains& grains, std::size_t first_old, std::size_t end_old) const;

    BroadPhase broad_phase_;
    Bodies unsorted_;
    Bodies bodies_;
    std::vector<std::uint32_t> all_slots_;
    Grains before_;
    std::vector<std::uint32_t> new_slots_;
    std::vector<glm::ivec3> crossed_;               // Periodic sides, by old slot.
    std::vector<std::vector<NeighborPair>> found_;  // By chunk of slots. Kept for their capacity.
};

}  // namespace carom::stepped
