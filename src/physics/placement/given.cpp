#include "physics/placement/given.hpp"

#include <fmt/format.h>

#include "geometry/proximity.hpp"
#include "model/totals.hpp"
#include "physics/placement/fit.hpp"
#include "physics/placement/make_room.hpp"
#include "physics/placement/separate.hpp"

namespace carom {
namespace {

void flatten_all(std::span<Particle> spheres, const Space& box, Notes& notes) {
    const double height = spheres.front().position.z;
    const auto changed = std::ranges::count_if(spheres, [&](const Particle& sphere) {
        return sphere.position.z != height || sphere.velocity.z != 0 || sphere.spin.x != 0 ||
               sphere.spin.y != 0;
    });
    for (Particle& sphere : spheres) flatten(sphere, box);
    if (changed == 0) return;
    notes.push_back(
        fmt::format("the scene is 2D, so {} lost their place or motion out of its plane",
                    counted(static_cast<std::size_t>(changed), "sphere")));
}

/// The deepest overlap, in diameters, if that is under 5%.
std::optional<double> slight_overlap(std::span<const Particle> spheres, const Space& box,
                                     const Obstacles& obstacles) {
    constexpr double limit = 0.05;
    const double in_obstacles = obstacles.deepest_overlap(spheres);
    if (in_obstacles > limit || overlap_exceeds(spheres, box, limit)) return std::nullopt;
    return std::max(in_obstacles, deepest_overlap(spheres, box));
}

}  // namespace

Sliced<Done> settle_given(const Scene& scene, std::span<Particle> spheres,
                          const Obstacles& obstacles, double allowance, Notes& notes) {
    if (spheres.empty()) co_return Done{};
    const Space box(scene);
    if (box.dimensions == 2) flatten_all(spheres, box, notes);
    std::vector<Vec3> before;
    before.reserve(spheres.size());
    for (Particle& sphere : spheres) {
        sphere.image += box.wrap(sphere.position);
        before.push_back(sphere.position);
    }
    const double packing = packing_of(spheres, box);
    if (packing > 1) throw spheres_do_not_fit(scene, packing);
    if (allowance > 0 && !overlap_exceeds(spheres, box, allowance) &&
        obstacles.deepest_overlap(spheres) <= allowance)
        co_return Done{};
    // Only so dense a packing can jam with slight overlaps.
    const auto slight = packing > 0.45 ? slight_overlap(spheres, box, obstacles) : std::nullopt;
    for (Particle& sphere : spheres) {
        if (obstacles.overlap(sphere.position, sphere.radius).depth > 0)
            free_given_sphere(sphere, box, obstacles);
    }
    // Melting a packing that is denser than any random one would only lose its order.
    const bool may_melt = !slight || packing < (box.dimensions == 3 ? 0.68 : 0.86);
    const std::vector<const Space*> confines(spheres.size(), &box);
    const Surroundings surroundings{box, obstacles, 0, may_melt};
    Sliced<bool> parting = separate_in_slices(spheres, confines, surroundings);
    while (parting.go_on()) co_yield parting.share();
    if (!parting.take()) {
        throw slight ? spheres_nearly_fit(scene, packing, *slight)
                     : spheres_do_not_fit(scene, packing);
    }
    std::size_t moved = 0;
    double farthest = 0;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const double distance = length(box.nearest_image(spheres[i].position - before[i]));
        moved += distance > 0 ? 1 : 0;
        farthest = std::max(farthest, distance);
    }
    if (moved == 0) co_return Done{};
    notes.push_back(fmt::format("{} overlapped each other or {}, and moved apart by up to {:.3g}",
                                counted(moved, "sphere"),
                                obstacles.empty() ? "a wall" : "a wall or an obstacle", farthest));
    co_return Done{};
}

}  // namespace carom
