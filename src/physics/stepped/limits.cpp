#include "physics/stepped/limits.hpp"

#include "base/translation.hpp"
#include "carom/error.hpp"
#include "model/totals.hpp"

namespace carom::stepped {
namespace {

// Overlaps, in diameters.
constexpr double greatest_overlap = 0.04;
constexpr double greatest_resting_overlap = 0.01;
constexpr double stalling_overlap = 0.0085;

// Shares of the energy scale.
constexpr double greatest_energy_error = 9e-4;
constexpr double error_between_refinements = 1e-4;

/// In relaxation times. Friction that has wedged a sphere too deep gets this long to creep.
constexpr double patience_at_rest = 100;

std::string stiffness_remedy(const State& state) {
    const double stiffness =
        state.model.ordinary_load() / (linear_overlap * 2 * state.smallest_radius);
    return tr("set physics.stiffness to {:.0e} or more, or make the masses more alike",
              30 * std::max(stiffness, state.physics.stiffness.value_or(0)));
}

double present_energy_scale(const State& state) {
    const Assembly& assembly = state.assembly;
    std::vector<Particle> spheres;
    spheres.reserve(assembly.size());
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot)
        spheres.push_back(
            assembly.particle(slot, assembly.bodies[slot].position, state.world.space));
    return energy_scale_of(spheres, state.world) + state.springs.stored;
}

bool is_still(const State& state) {
    const double slow = 0.01 * state.model.top_contact_speed();
    return std::ranges::all_of(state.assembly.bodies, [&](const Body& body) {
        return squared(body.velocity) < slow * slow;
    });
}

void check_energy(State& state) {
    const double error = std::abs(state.springs.unexplained);
    const double tolerated =
        std::min(state.tolerated_error + error_between_refinements, greatest_energy_error);
    if (error <= tolerated * std::max(state.energy_scale, trace(state.motion.momentum_flux) / 2))
        return;
    const double scale = std::max(state.energy_scale, present_energy_scale(state));
    if (error <= tolerated * scale) return;
    if (error > greatest_energy_error * scale) {
        throw Error(tr(
            "at time {:g} the lasting contacts have changed the energy by {:.2g}%, which is more "
            "than the stepped solver allows; raise physics.substeps, or lower physics.restitution",
            state.clock.time(), 100 * error / scale));
    }
    state.tolerated_error = error / scale;
    state.controller.refine();
}

}  // namespace

double energy_scale_of(std::span<const Particle> spheres, const World& world) {
    // Spheres that a drive is about to stir may have no energy yet.
    const double speed = world.drives.top_speed();
    return std::max(
        kinetic_energy(spheres) + std::abs(potential_energy(spheres, world.space, world.gravity)),
        speed > 0 ? total_mass(spheres) * speed * speed / 32 : 0);
}

void check_substep(const State& state) {
    if (state.forces.deepest_overlap <= greatest_overlap) return;
    throw Error(tr(
        "at time {:g} a contact has given way by {:.1f}% of a diameter, and cannot hold its load; "
        "{}",
        state.clock.time(), 100 * state.forces.deepest_overlap, stiffness_remedy(state)));
}

bool is_too_deep_to_rest(const State& state) {
    return state.forces.deepest_overlap > greatest_resting_overlap;
}

bool has_long_rested_too_deep(const State& state) {
    return state.too_deep_for > patience_at_rest / 4 * state.model.relaxation_time();
}

void check_step(State& state) {
    check_energy(state);
    const bool rests_too_deep =
        is_too_deep_to_rest(state) &&
        std::ranges::none_of(state.world.drives.all(), &Drive::is_backing_off) && is_still(state);
    state.too_deep_for = rests_too_deep ? state.too_deep_for + state.clock.step() : 0;
    if (state.too_deep_for <= patience_at_rest * state.model.relaxation_time()) return;
    throw Error(tr(
        "at time {:g} spheres rest {:.1f}% of a diameter into each other, which is more than the "
        "stepped solver allows; {}",
        state.clock.time(), 100 * state.forces.deepest_overlap, stiffness_remedy(state)));
}

void throw_too_fast(const State& state) {
    throw Error(
        tr("at time {:g} the spheres are too fast for a step of {:g}; set a "
           "shorter physics.step, or use the exact solver",
           state.clock.time(), state.clock.step()));
}

bool piston_crushes(const State& state) {
    // A heavy sphere can press as deep by itself, while the piston feels nothing. A thermal piston
    // feels its load as impacts.
    return state.forces.deepest_overlap > stalling_overlap &&
           (state.world.wall_temperature ||
            state.boundaries.piston_force > 0.1 * state.model.ordinary_load());
}

bool overloads_piston(State& state, bool check_is_due) {
    const World& world = state.world;
    if (world.holds_pressure) return false;
    const bool measurable = (check_is_due && state.forces.any_touching) ||
                            state.gauge.has_enough_impacts(state.assembly.size());
    const double spare_energy =
        state.total_mass *
        (dot(magnitudes(world.gravity), world.space.size) / 4 + squared(world.wall_velocity));
    // Only cold spheres need the higher limit. A pile's weight is already in the spare energy.
    const double limit =
        world.laws.any_inelastic() && world.gravity == Vec3{0} && !world.wall_temperature
            ? StallGauge::stalling_compressibility_with_losses
            : StallGauge::stalling_compressibility;
    return measurable && state.gauge.overloaded(world.open_space(), spare_energy, limit);
}

}  // namespace carom::stepped
