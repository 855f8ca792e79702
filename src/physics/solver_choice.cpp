#include "physics/solver_choice.hpp"

#include "base/translation.hpp"
#include "model/flow.hpp"
#include "physics/placement/fit.hpp"
#include "physics/placement/inflow.hpp"
#include "physics/placement/separate.hpp"

namespace carom {
namespace {

/// The first sphere that gravity holds against a wall. It would bounce endlessly in no time, so
/// impacts cannot describe it.
const Particle* find_lying_sphere(const Snapshot& state, std::span<const Particle> spheres) {
    constexpr double least_bounce_in_radii = 1e-9;
    if (state.box.temperature) return nullptr;  // A thermal floor throws it up.
    const Space space(state);
    for (int axis = 0; axis < 3; ++axis) {
        const double gravity = state.physics.gravity[axis];
        if (gravity == 0 || !space.has_walls(axis)) continue;
        for (const Particle& sphere : spheres) {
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

}  // namespace

SolverDecision choose_solver(const Snapshot& state) {
    if (state.physics.solver != SolverChoice::automatic) {
        return {state.physics.solver == SolverChoice::stepped, tr_later("the scene asks for it")};
    }
    const ContactLaws laws(state);
    if (const auto key = find_motion(state))
        return {true,
                key == "box.shake" ? tr_later("the box is shaken") : tr_later("an obstacle moves")};
    if (laws.any_stick()) return {true, tr_later("spheres stick")};
    if (laws.least_restitution() < least_exact_restitution)
        return {true, tr_later("spheres that hardly bounce stay together")};
    if (state.box.pressure && laws.any_loss() && !state.box.temperature)
        return {true, tr_later("a wall presses spheres that cool together")};
    if (state.physics.gravity == Vec3{0})
        return {false, tr_later("without gravity nothing comes to rest")};
    if (!state.obstacles.empty())
        return {true, tr_later("gravity can bring spheres to rest on obstacles")};
    if (laws.any_inelastic())
        return {true, tr_later("gravity and inelastic impacts bring spheres to rest")};
    if (laws.any_friction()) return {true, tr_later("gravity and friction bring spheres to rest")};
    if (find_lying_sphere(state, state.spheres) || find_lying_sphere(state, inlet_samples(state)))
        return {true, tr_later("a sphere lies on the floor")};
    return {false, tr_later("elastic spheres never come to rest")};
}

SolverDecision prepare_for_solver(Snapshot& state, const World& world, bool may_overlap) {
    check_target_size(state);
    check_inlets(state);
    SolverDecision decision = choose_solver(state);
    if (const auto key = decision.stepped ? std::nullopt : find_motion(state)) {
        throw KeyError("physics.solver",
                       tr("the exact solver cannot follow the motion of {0}; use the stepped "
                          "solver, or remove {0}",
                          *key));
    }
    if (!decision.stepped && world.laws.any_stick()) {
        throw KeyError(
            "physics.solver",
            tr("the exact solver knows only impacts, so nothing can stick in it; use the "
               "stepped solver, or set stick = false"));
    }
    if (!decision.stepped && !world.obstacles.empty() && world.gravity != Vec3{0}) {
        throw KeyError(
            "physics.solver",
            tr("the exact solver takes obstacles only without gravity, since a sphere that rests "
               "or rolls on one has no impacts to go by; use the stepped solver, or no gravity"));
    }
    if (!decision.stepped && may_overlap) {
        // The stepped solver's contacts are slightly pressed, and the exact solver's must not be.
        std::vector<Particle> parted = state.spheres;
        if (separate(parted, std::vector(parted.size(), &world.space),
                     {world.space, world.obstacles})) {
            state.spheres = std::move(parted);
        } else if (state.physics.solver == SolverChoice::automatic) {
            decision = {true, tr_later("the spheres are pressed together")};
        } else {
            throw KeyError("physics.solver",
                           tr("the spheres are pressed together, and the exact solver needs room "
                              "between them; enlarge the box first"));
        }
    }
    // With losses a sphere can hop on the floor, and a state that was saved so must open.
    const bool may_lie = decision.stepped || (world.laws.any_loss() && state.time != 0);
    if (const Particle* lying = may_lie ? nullptr : find_lying_sphere(state, state.spheres)) {
        throw KeyError("physics.solver",
                       tr("sphere {} lies on the floor under gravity, and the exact "
                          "solver knows only impacts; lift it, or use the stepped solver",
                          lying->id));
    }
    if (!decision.stepped && find_lying_sphere(state, inlet_samples(state))) {
        throw KeyError("physics.solver",
                       "an inlet lays its spheres on the floor under gravity, and the exact solver "
                       "knows only impacts; lift it, or use the stepped solver");
    }
    return decision;
}

}  // namespace carom
