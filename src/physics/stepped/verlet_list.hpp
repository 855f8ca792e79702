#pragma once

#include "base/parallel.hpp"
#include "physics/neighbors/broad_phase.hpp"
#include "physics/stepped/assembly.hpp"

namespace carom::stepped {

/// Makes the neighbour list, and sorts the spheres by cell on the way. It holds nothing but working
/// space.
class VerletListBuilder {
public:
    /// Lists all that could touch while each sphere stays within its `skins[slot].radius` of where
    /// it is, and each wall within `wall_skin`. The assembly's contacts find their pairs again.
    void rebuild_list(Assembly& assembly, const World& world, double wall_skin,
                      const Workers& workers);

private:
    /// What the spheres of one chunk have near them. In a pair with a boundary, `b` is its number.
    struct Found {
        std::vector<NeighborPair> spheres;
        std::vector<NeighborPair> boundaries;
    };

    void sort(Assembly& assembly, const World& world, const Workers& workers);
    void find_spheres(const Assembly& assembly, const World& world, std::uint32_t slot,
                      std::vector<NeighborPair>& pairs) const;
    void find_boundaries(const Assembly& assembly, const World& world, double wall_skin,
                         std::uint32_t slot, std::vector<NeighborPair>& pairs) const;
    void carry_over(LastingContact& contact, const Assembly& assembly) const;

    BroadPhase broad_phase_;
    Bodies unsorted_;
    Bodies sorted_;
    std::vector<std::uint32_t> all_slots_;
    Assembly before_;
    std::vector<std::uint32_t> new_slots_;
    std::vector<glm::ivec3> crossed_;  // Periodic sides, by old slot.
    std::vector<Found> found_;         // By chunk of slots. Kept for their capacity.
};

}  // namespace carom::stepped
