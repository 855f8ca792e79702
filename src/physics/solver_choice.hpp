#pragma once

#include <string_view>

#include "physics/world.hpp"

namespace carom {

/// Below this, spheres gather in clumps, in which the exact solver passes blows on without loss.
inline constexpr double least_exact_restitution = 0.1;

struct SolverDecision {
    bool stepped = false;
    std::string_view reason;  ///< A clause that follows "because".
};

/// What `physics.solver` comes to for this state.
[[nodiscard]] SolverDecision choose_solver(const Snapshot& state);

/// The same, for a state that a solver is to go on from. One that `may_overlap`, as the stepped
/// solver leaves it, is parted for the exact solver. Throws `KeyError` if the scene asks for a
/// solver that cannot take it.
[[nodiscard]] SolverDecision prepare_for_solver(Snapshot& state, const World& world,
                                                bool may_overlap);

}  // namespace carom
