#pragma once

#include <optional>

#include "base/parallel.hpp"
#include "physics/stepped/assembly.hpp"

namespace carom::stepped {

/// Moves each ghost to the point of its boundary that is now nearest, and empties its load.
void place_ghosts(Assembly& assembly, const World& world, const Workers& workers);

/// What the boundaries feel of the lasting contacts.
struct BoundaryLoads {
    std::vector<Vec3> forces;  ///< By boundary.
    double wall_force = 0;     ///< Along the normals.
    double power = 0;          ///< With which moving boundaries work on the spheres.
    double piston_force = 0;   ///< Against walls that close in.

    void clear(const World& world) {
        forces.assign(world.boundary_count(), Vec3{0});
        wall_force = power = piston_force = 0;
    }
    /// The sphere of this ghost exerts `force` on it.
    void add(const Ghost& ghost, Vec3 force) {
        const double pressing = dot(force, ghost.surface.normal);
        forces[ghost.boundary] += force;
        if (ghost.boundary < Wall::count) wall_force += pressing;
        if (dot(ghost.surface.velocity, ghost.surface.normal) < 0) piston_force += pressing;
        power -= dot(force, ghost.surface.velocity);
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(forces, wall_force, power, piston_force);
    }
};

/// Where two boundaries meet flush, the edge of one lies in the face of the other, and is not there
/// for a sphere. If that is so for the pair `number`, this returns the sphere's pair with the face.
/// `surface_of(pair)` gives a boundary as the sphere sees it.
template <class SurfaceOf>
[[nodiscard]] std::optional<std::uint32_t> find_cover(const Assembly& assembly,
                                                      std::uint32_t number, SurfaceOf surface_of) {
    constexpr double flush = 1e-5;  // In radii.
    const std::uint32_t slot = assembly.pairs[number].a;
    const auto own = [&](std::uint32_t other) {
        return other >= assembly.sphere_pairs() && other < assembly.pairs.size() &&
               assembly.pairs[other].a == slot;
    };
    if (!own(number - 1) && !own(number + 1)) return std::nullopt;
    const Surface edge = surface_of(assembly.pairs[number]);
    std::uint32_t other = number;
    while (own(other - 1)) --other;
    std::pair nearest{edge.distance, number};
    for (; own(other); ++other) {
        if (other == number) continue;
        const Surface face = surface_of(assembly.pairs[other]);
        if (edge.distance * dot(edge.normal, face.normal) >=
            face.distance - flush * assembly.bodies[slot].radius)
            nearest = std::min(nearest, {face.distance, other});
    }
    return nearest.second == number ? std::nullopt : std::optional(nearest.second);
}

}  // namespace carom::stepped
