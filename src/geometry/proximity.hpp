#pragma once

#include <optional>
#include <span>

#include "geometry/locality.hpp"
#include "geometry/sphere_index.hpp"

namespace carom {

/// The least region that holds every centre, or with `surfaces` every sphere. Not for an empty
/// list.
[[nodiscard]] Region bounds_of(std::span<const Particle> spheres, bool surfaces);

/// Calls `visit(i, j, offset from i to j)` once for each pair that would overlap if radii were
/// multiplied by `inflation`. A visit that returns false ends the search.
template <class Visit>
void visit_close_pairs(std::span<const Particle> spheres, const Space& space, double inflation,
                       Visit visit) {
    SphereIndex index(space, spheres.size());
    for (const std::uint32_t i : indexing_order(spheres, space)) {
        Vec3 center = spheres[i].position;
        space.wrap(center);
        const double radius = spheres[i].radius * inflation;
        const auto with_this = [&](std::uint32_t j, Vec3 offset) { return visit(i, j, offset); };
        if (!index.visit_overlaps(center, radius, with_this)) return;
        index.insert(center, radius, i);
    }
}

/// The deepest overlap of a pair, or of a sphere and a wall, over the smaller diameter.
[[nodiscard]] double deepest_overlap(std::span<const Particle> spheres, const Space& space);

/// Whether any such overlap is deeper than `limit`. It stops at the first, so it is quick in a
/// heap.
[[nodiscard]] bool overlap_exceeds(std::span<const Particle> spheres, const Space& space,
                                   double limit);

/// The least distance above 0 between two centres, if there is one.
[[nodiscard]] std::optional<double> least_distance(std::span<const Particle> spheres,
                                                   const Space& space);

}  // namespace carom
