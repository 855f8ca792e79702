#pragma once

#include <span>

#include "carom/geometry.hpp"
#include "geometry/sphere_index.hpp"
#include "physics/neighbors/grid.hpp"

namespace carom {

/// The spheres in and around a region, for finding free places there. It is made anew for a few
/// places each time, so most are sorted into a grid at once, which is quicker than indexing them.
class Crowd {
public:
    /// For places of spheres up to `greatest_radius`. Centres lie in the box along periodic axes.
    Crowd(const Space& space, const Region& region, std::span<const geometry::Sphere> spheres,
          double greatest_radius);

    void add(Vec3 center, double radius) { others_.insert(center, radius, 0); }
    [[nodiscard]] bool overlaps(Vec3 center, double radius) const;

private:
    Grid grid_;
    std::vector<std::uint32_t> firsts_;  // By cell, in `sorted_`.
    std::vector<geometry::Sphere> sorted_;
    double largest_sorted_ = 0;
    SphereIndex others_;  // The large, those near a periodic side, and those that were added.
};

}  // namespace carom
