#pragma once

#include "base/parallel.hpp"
#include "physics/solver.hpp"

namespace carom::stepped {

/// The solver for lasting contacts. Its clock stops at whole steps.
[[nodiscard]] std::unique_ptr<Solver> make_solver(const World& world, const Snapshot& start,
                                                  const Workers& workers);

/// To be raised with any change to what the solver's state serializes, or to what that means.
inline constexpr std::string_view saved_layout = "stepped 4";

/// From the bytes of `Solver::saved`, for the spheres and physics of `now`, in the world that it
/// was made with. Throws `BadData`.
[[nodiscard]] std::unique_ptr<Solver> load_solver(const World& world, const Snapshot& now,
                                                  std::string_view bytes, const Workers& workers);

}  // namespace carom::stepped
