#pragma once

#include "physics/stepped/state.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

/// The flux of momentum, less that of the centre of mass's drift along periodic axes.
[[nodiscard]] Mat3 thermal_flux(const State& state);

/// Books a substep of this `duration`, in which the lasting contacts have acted for `pressed_for`.
/// `kinetic` is the thermal flux at its start.
void book(State& state, const ImpactTotals& impacts, const Mat3& kinetic, double pressed_for,
          double duration, Ledger& ledger);

}  // namespace carom::stepped
