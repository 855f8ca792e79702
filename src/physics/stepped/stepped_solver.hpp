#pragma once

#include "base/parallel.hpp"
#include "physics/solver.hpp"

namespace carom::stepped {

/// The solver for lasting contacts. Its clock stops at whole steps.
[[nodiscard]] std::unique_ptr<Solver> make_solver(const World& world, const Snapshot& start,
                                                  const Workers& workers);

}  // namespace carom::stepped
