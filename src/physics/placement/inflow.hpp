#pragma once

#include <vector>

#include "base/text.hpp"
#include "model/rules.hpp"
#include "physics/solver.hpp"

namespace carom {

/// The spheres that the inlets owe by now, each in a free place. Moves the inlets' progress on.
[[nodiscard]] std::vector<Particle> place_due_spheres(Rules& rules, const Solver& solver);

/// Throws `KeyError` for an inlet whose spheres can never fit its region or the box.
void check_inlets(const Snapshot& state);
/// Notes inlets and outlets that lie outside the box, where they do nothing.
void caution_if_outside(const Snapshot& state, Notes& notes);

}  // namespace carom
