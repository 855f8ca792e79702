#include "physics/placement/make_room.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "geometry/sphere_index.hpp"
#include "model/schema.hpp"
#include "physics/placement/separate.hpp"

namespace carom {
namespace {

/// Slides out of whatever it is deepest in, in turn. That fails where the way out leads into a
/// wall.
std::optional<Vec3> slide_free(Vec3 center, double radius, const Space& confines,
                               const Obstacles& obstacles) {
    for (int round = 0; round < 16; ++round) {
        for (int axis = 0; axis < 3; ++axis) {
            if (!confines.has_walls(axis)) continue;
            center[axis] = std::min(std::max(center[axis], confines.low[axis] + radius),
                                    confines.high()[axis] - radius);
        }
        const Obstacles::Overlap overlap = obstacles.overlap(center, radius);
        if (overlap.depth <= rounding_overlap * radius) return center;
        center += overlap.normal * (overlap.depth + parting_gap * radius);
    }
    return std::nullopt;
}

}  // namespace

bool free_from_obstacles(Particle& sphere, const Space& confines, const Obstacles& obstacles) {
    std::optional<Vec3> place = slide_free(sphere.position, sphere.radius, confines, obstacles);
    // Failing that, it tries again from ever farther off, toward each neighbour of a cube.
    for (double reach = sphere.radius; !place && reach < 3 * length(confines.extent());
         reach *= 1.3) {
        for (int neighbour = 0; neighbour < (confines.dimensions == 3 ? 27 : 9); ++neighbour) {
            const glm::ivec3 way{neighbour % 3 - 1, neighbour / 3 % 3 - 1,
                                 confines.dimensions == 3 ? neighbour / 9 - 1 : 0};
            const auto found =
                slide_free(sphere.position + Vec3(way) * reach, sphere.radius, confines, obstacles);
            if (found &&
                (!place || squared(*found - sphere.position) < squared(*place - sphere.position)))
                place = found;
        }
    }
    if (place) sphere.position = *place;
    return place.has_value();
}

void free_given_sphere(Particle& sphere, const Space& box, const Obstacles& obstacles) {
    const std::uint32_t number = obstacles.overlap(sphere.position, sphere.radius).obstacle.number;
    if (free_from_obstacles(sphere, box, obstacles)) return;
    throw KeyError(
        fmt::format("obstacle.{}", number),
        tr("sphere {} at ({:g}, {:g}, {:g}) cannot be freed from obstacle.{}; move it, or "
           "make it or the obstacle smaller",
           sphere.id, sphere.position.x, sphere.position.y, sphere.position.z, number));
}

void make_room(std::span<Particle> spheres, std::span<const std::size_t> edited, const World& world,
               double allowance) {
    if (edited.empty() && world.obstacles.empty()) return;
    const double least_depth = std::max(rounding_overlap, 2 * allowance);
    std::vector confines(spheres.size(), &world.space);
    for (const std::size_t row : edited) confines[row] = nullptr;
    SphereIndex moved(world.space);
    bool disturbed = false;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        Particle& sphere = spheres[i];
        if (confines[i] && world.obstacles.overlap(sphere.position, sphere.radius).depth <=
                               least_depth * sphere.radius)
            continue;
        free_given_sphere(sphere, world.space, world.obstacles);
        sphere.image += world.space.wrap(sphere.position);
        moved.insert(sphere.position, sphere.radius, static_cast<std::uint32_t>(i));
    }
    // Most edits are in nobody's way, and need no search among all the others.
    for (std::uint32_t i = 0; i < spheres.size() && !disturbed; ++i) {
        disturbed = !moved.visit_overlaps(spheres[i].position, spheres[i].radius,
                                          [&](std::uint32_t other, Vec3) { return other == i; });
    }
    if (!disturbed) return;
    const Surroundings surroundings{world.space, world.obstacles, allowance};
    if (separate(spheres, confines, surroundings)) return;
    // The edited spheres could not keep their places, so they may give way too.
    std::ranges::fill(confines, &world.space);
    if (!edited.empty() && separate(spheres, confines, surroundings)) return;
    throw KeyError(
        "box.size",
        tr("the other spheres cannot make room for that; enlarge the box, or delete some"));
}

}  // namespace carom
