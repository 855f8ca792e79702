#pragma once

#include <string_view>

#include "carom/scene.hpp"

namespace carom {

struct SolverDecision {
    bool stepped = false;
    std::string_view reason;  ///< A clause that follows "because".
};

/// What `physics.solver` comes to for this state.
[[nodiscard]] SolverDecision choose_solver(const Snapshot& state);

/// The first sphere that gravity holds against a wall. It would bounce endlessly in no time, so
/// impacts cannot describe it.
[[nodiscard]] const Particle* find_lying_sphere(const Snapshot& state);

}  // namespace carom
