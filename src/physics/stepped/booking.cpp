#include "physics/stepped/booking.hpp"

namespace carom::stepped {

Mat3 thermal_flux(const State& state) {
    const Vec3 momentum = state.motion.momentum;
    const Vec3 drift = momentum * Vec3(state.world.space.periodic) / state.total_mass;
    return state.motion.momentum_flux - outer(momentum, drift) - outer(drift, momentum) +
           outer(drift, drift) * state.total_mass;
}

void book(State& state, const ImpactTotals& impacts, const Mat3& kinetic, double pressed_for,
          double duration, Ledger& ledger) {
    const Mat3 virial =
        impacts.virial + state.forces.virial * pressed_for + state.sleeping.virial * duration;
    const double wall_impulse = impacts.wall_impulse + state.boundaries.wall_force * pressed_for +
                                state.sleeping.boundaries.wall_force * duration;
    const Interval part =
        Interval::of(duration, kinetic * duration, virial, wall_impulse, state.world.open_space());
    for (std::size_t i = 0; state.forces.any_touching && i < ledger.impulses.size(); ++i)
        ledger.impulses[i] += state.boundaries.forces[i] * pressed_for;
    for (std::size_t i = 0; state.awake < state.assembly.size() && i < ledger.impulses.size(); ++i)
        ledger.impulses[i] += state.sleeping.boundaries.forces[i] * duration;
    ledger.piston_impulse +=
        impacts.piston_impulse + state.boundaries.forces[Wall::x_high].x * pressed_for;
    ledger.add(part);
    if (state.world.walls_close_in())
        state.gauge.add(part.integrals, impacts.collisions + impacts.wall_collisions);
    ledger.collisions += impacts.collisions;
    ledger.wall_collisions += impacts.wall_collisions;
    ledger.dissipated_energy += impacts.dissipated;
    ledger.added_energy += impacts.added;
}

}  // namespace carom::stepped
