#pragma once

#include "physics/stepped/state.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

/// Moves the walls and the drives. To be called before the clock passes this time.
void move_boundaries(State& state, double duration, Ledger& ledger);

/// Starts, stops, stalls and releases drives after a substep. Returns whether any changed its rate.
[[nodiscard]] bool govern_drives(State& state, const ImpactTotals& impacts, double duration,
                                 Ledger& ledger);

}  // namespace carom::stepped
