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

}  // namespace carom::exact
