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
    /// it is, and each boundary that moves within `wall_skin`. The assembly's contacts find their
    /// pairs again.
    void rebuild_list(Assembly& assembly, const World& world, double wall_skin,
                      const Workers& workers);

    /// Adds the pairs of a sphere that has just been appended, and renumbers the ghosts' pairs. The
    /// periodic sides must be too long for two images of one neighbour.
    static void list_last_sphere(Assembly& assembly, const World& world, double wall_skin);
    /// To be called after the last of those.
    static void finish_insertion(Assembly& assembly, const World& world);

private:
    /// A boundary, or a part of one, near a sphere.
    struct Near {
        std::uint32_t slot = 0;
        std::uint32_t boundary = 0;
        std::array<std::int8_t, 3> shift{};
        std::uint32_t part = geometry::whole;

        auto operator<=>(const Near&) const = default;
    };

    /// What the spheres of one chunk have near them.
    struct Found {
        std::vector<NeighborPair> spheres;
        std::vector<Near> boundaries;
        std::vector<std::uint32_t> parts;  // Working space.
    };

    void sort(Assembly& assembly, const World& world, const Workers& workers);
    void show(std::uint32_t first, std::uint32_t end);
    void find_spheres(const Assembly& assembly, const World& world, std::uint32_t slot,
                      std::vector<NeighborPair>& pairs) const;
    static void find_boundaries(const Assembly& assembly, const World& world, double wall_skin,
                                std::uint32_t slot, Found& found);
    static void add_ghost(const Near& near, Assembly& assembly);
    void carry_over(LastingContact& contact, const Assembly& assembly) const;
    void carry_over_hints(Assembly& assembly) const;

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
