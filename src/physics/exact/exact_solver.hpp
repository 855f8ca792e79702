#pragma once

#include <memory>
#include <span>

#include "base/parallel.hpp"
#include "physics/solver.hpp"
#include "physics/tuning.hpp"

namespace carom::exact {

/// The event-driven solver, for spheres that do not overlap. It throws `Error` when they jam.
[[nodiscard]] std::unique_ptr<Solver> make_solver(const World& world,
                                                  std::span<const Particle> spheres, double time,
                                                  const Workers& workers, const Tuning& tuning);

/// To be raised with any change to what the solver's state serializes, or to what that means.
inline constexpr std::string_view saved_layout = "exact 2";

/// From the bytes of `Solver::saved`, for the same spheres in the world that it was made with.
/// Throws `BadData`.
[[nodiscard]] std::unique_ptr<Solver> load_solver(const World& world,
                                                  std::span<const Particle> spheres,
                                                  std::string_view bytes, const Workers& workers,
                                                  const Tuning& tuning);

}  // namespace carom::exact
