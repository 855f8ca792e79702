#include "geometry/proximity.hpp"

#include <tuple>

namespace carom {
namespace {

/// Searches only until an overlap is deeper than `enough`.
double search_overlaps(std::span<const Particle> spheres, const Space& space, double enough) {
    double deepest = 0;
    for (const Particle& sphere : spheres) {
        const Vec3 clearance = min(sphere.position - space.low, space.high() - sphere.position);
        for (int axis = 0; axis < 3; ++axis) {
            if (!space.has_walls(axis)) continue;
            deepest = std::max(deepest, (sphere.radius - clearance[axis]) / (2 * sphere.radius));
        }
    }
    visit_close_pairs(spheres, space, 1, [&](std::uint32_t i, std::uint32_t j, Vec3 offset) {
        const double depth = spheres[i].radius + spheres[j].radius - length(offset);
        deepest = std::max(deepest, depth / (2 * std::min(spheres[i].radius, spheres[j].radius)));
        return deepest <= enough;
    });
    return deepest;
}

}  // namespace

Region bounds_of(std::span<const Particle> spheres, bool surfaces) {
    Region bounds{spheres.front().position, spheres.front().position};
    for (const Particle& sphere : spheres) {
        const double reach = surfaces ? sphere.radius : 0;
        bounds.low = min(bounds.low, sphere.position - reach);
        bounds.high = max(bounds.high, sphere.position + reach);
    }
    return bounds;
}

double deepest_overlap(std::span<const Particle> spheres, const Space& space) {
    return search_overlaps(spheres, space, HUGE_VAL);
}

bool overlap_exceeds(std::span<const Particle> spheres, const Space& space, double limit) {
    return search_overlaps(spheres, space, limit) > limit;
}

std::optional<double> least_distance(std::span<const Particle> spheres, const Space& space) {
    std::vector<Vec3> points;
    points.reserve(spheres.size());
    for (const Particle& sphere : spheres) space.wrap(points.emplace_back(sphere.position));
    std::ranges::sort(points, {}, [](Vec3 p) { return std::tuple{p.z, p.y, p.x}; });
    points.erase(std::ranges::unique(points).begin(), points.end());

    double least = HUGE_VAL;
    const auto consider = [&](Vec3 offset) {
        if (squared(offset) > 0) least = std::min(least, length(offset));
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        consider(space.nearest_image(points[i] - points[i - 1]));
    }
    if (least == HUGE_VAL) return std::nullopt;

    // Search within the best distance so far. Once that has halved, cells may be crowded, so start
    // again with smaller ones.
    double searched = HUGE_VAL;
    while (least < searched / 2) {
        searched = least;
        SphereIndex index(space);
        for (std::size_t i = 0; i < points.size() && least >= searched / 2; ++i) {
            index.visit_overlaps(points[i], searched / 2, [&](std::uint32_t, Vec3 offset) {
                consider(offset);
                return true;
            });
            index.insert(points[i], searched / 2, 0);
        }
    }
    return least;
}

}  // namespace carom
