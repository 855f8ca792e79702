#include "physics/exact/booking.hpp"

namespace carom::exact {

[[gnu::noinline, gnu::flatten]] Integrals book_any_impact(double when, const Impact& impact,
                                                          const OpenSpace& space,
                                                          KineticStress& kinetic, Ledger& ledger) {
    const Exchange& exchange = impact.exchange;
    const double on_wall = impact.boundary < Wall::count
                               ? dot(impact.offset, exchange.impulse) / largest_part(impact.offset)
                               : 0;
    const Mat3 virial = impact.is_pair() ? outer(impact.offset, exchange.impulse) : Mat3{0};
    const double span = when - kinetic.time();
    const Interval part = Interval::of(span, kinetic.advance_to(when), virial, on_wall, space);
    if (impact.is_pair()) {
        ++ledger.collisions;
        kinetic.add_pair_impact(exchange);
    } else {
        ++ledger.wall_collisions;
        kinetic.add_boundary_impact(exchange);
        ledger.impulses[impact.boundary] += exchange.impulse;
        if (impact.boundary == Wall::x_high) ledger.piston_impulse += exchange.impulse.x;
    }
    ledger.dissipated_energy += exchange.dissipated;
    ledger.added_energy += exchange.added;
    ledger.add(part);
    ledger.tick();
    return part.integrals;
}

}  // namespace carom::exact
