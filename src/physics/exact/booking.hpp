#pragma once

#include "physics/exact/collider.hpp"
#include "physics/exact/kinetic_stress.hpp"

namespace carom::exact {

/// `book_impact` for any impact.
Integrals book_any_impact(double when, const Impact& impact, const OpenSpace& space,
                          KineticStress& kinetic, Ledger& ledger);

/// Books an impact and the time since the last one, and returns what that has added to the time
/// averages. Pairs without gravity have a quicker way to the same bits.
inline Integrals book_impact(double when, const Impact& impact, const OpenSpace& space,
                             KineticStress& kinetic, Ledger& ledger) {
    if (!impact.is_pair() || !kinetic.is_steady())
        return book_any_impact(when, impact, space, kinetic, ledger);
    const double span = when - kinetic.time();
    const double density = space.volume > 0 ? 1 / space.volume : 0;
    const Vec3 offset = impact.offset;
    const Vec3 impulse = impact.exchange.impulse;
    double kinetic_trace = 0;
    double stress_trace = 0;
    kinetic.pass_pair_impact(when, impact.exchange, [&](int column, int row, double integral) {
        const double stress = (integral + offset[column] * impulse[row]) * density;
        ledger.stress[column][row] += stress;
        if (column != row) return;
        kinetic_trace += integral;
        stress_trace += stress;
    });
    const Integrals part{span, kinetic_trace / 2, stress_trace / space.dimensions, 0};
    ++ledger.collisions;
    ledger.dissipated_energy += impact.exchange.dissipated;
    ledger.added_energy += impact.exchange.added;
    ledger.whole.add(part);
    ledger.lap.add(part);
    ledger.tick();
    return part;
}

}  // namespace carom::exact
