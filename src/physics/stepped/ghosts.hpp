#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/assembly.hpp"

namespace carom::stepped {

/// Moves each ghost to the point of its boundary that is now nearest, and empties its load. Its
/// body gets that point's mean velocity over the time `elapsed`, as a sphere's has after a flight.
/// The ghosts of sleeping spheres stay as they are.
void place_ghosts(Assembly& assembly, const World& world, const Workers& workers,
                  double elapsed = 0);
/// Places those of a new list, whether their spheres sleep or not.
void place_new_ghosts(Assembly& assembly, const World& world, const Workers& workers);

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
        if (ghost.boundary < Wall::count && dot(ghost.surface.velocity, ghost.surface.normal) < 0)
            piston_force += pressing;
        power -= dot(force, ghost.surface.velocity) + dot(ghost.torque, ghost.spin);
    }

    /// Adds the loads of the ghosts whose spheres are awake.
    void add_awake(const Assembly& assembly);

    template <class Archive>
    void serialize(Archive& archive) {
        archive(forces, wall_force, power, piston_force);
    }
};

}  // namespace carom::stepped
