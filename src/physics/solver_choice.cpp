#include "physics/solver_choice.hpp"

#include "physics/world.hpp"

namespace carom {

SolverDecision choose_solver(const Snapshot& state) {
    if (state.physics.solver != SolverChoice::automatic) {
        return {state.physics.solver == SolverChoice::stepped, "the scene asks for it"};
    }
    if (state.physics.gravity == Vec3{0}) return {false, "without gravity nothing comes to rest"};
    if (!state.obstacles.empty()) return {true, "gravity can bring spheres to rest on obstacles"};
    const ContactLaws laws(state);
    if (laws.any_inelastic()) return {true, "gravity and inelastic impacts bring spheres to rest"};
    if (laws.any_friction()) return {true, "gravity and friction bring spheres to rest"};
    if (find_lying_sphere(state)) return {true, "a sphere lies on the floor"};
    return {false, "elastic spheres never come to rest"};
}

const Particle* find_lying_sphere(const Snapshot& state) {
    constexpr double least_bounce_in_radii = 1e-9;
    if (state.box.temperature) return nullptr;  // A thermal floor throws it up.
    const Space space(state);
    for (int axis = 0; axis < 3; ++axis) {
        const double gravity = state.physics.gravity[axis];
        if (gravity == 0 || !space.has_walls(axis)) continue;
        for (const Particle& sphere : state.spheres) {
            const double place = sphere.position[axis];
            const double height =
                (gravity < 0 ? place - space.low[axis] : space.high()[axis] - place) -
                sphere.radius;
            const double speed = sphere.velocity[axis];
            const double apex = std::max(0.0, height) + speed * speed / (2 * std::abs(gravity));
            if (apex < least_bounce_in_radii * sphere.radius) return &sphere;
        }
    }
    return nullptr;
}

}  // namespace carom
