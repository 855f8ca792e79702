#pragma once

#include <optional>

#include "physics/stepped/state.hpp"
#include "physics/stepped/substep.hpp"

// A drive has no limit to its force, and a sphere cannot give way. So a drive that is crushing
// spheres must be found, and stalled, before they go beyond the solver's limits.

namespace carom::stepped {

/// After each substep: the boundary whose drive must stall, if there is one.
[[nodiscard]] std::optional<std::uint32_t> find_crusher(State& state, const ImpactTotals& impacts,
                                                        double duration);

/// Whether a drive that has stalled has backed off far enough.
[[nodiscard]] bool has_made_room(const State& state, const Drive& drive);

}  // namespace carom::stepped
