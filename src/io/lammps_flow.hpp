#pragma once

#include <span>

#include "io/lammps_script.hpp"

// Inlets as LAMMPS's `fix deposit`, and outlets as its `fix evaporate`.

namespace carom {

/// A few spheres that stand for all that an inlet will add. Empty if it adds no more.
[[nodiscard]] std::vector<Particle> spheres_of(const Inlet& inlet, const Snapshot& start);

/// Each inlet that adds any spheres has a type of its own, from `first_type` on. `largest_radius`
/// is that of all spheres. Throws `KeyError` for an inlet that LAMMPS would get wrong.
void write_inlets(const Snapshot& start, std::size_t first_type, double largest_radius,
                  double timestep, LammpsScript& script);

/// No sphere goes further than `stride` in a step.
void write_outlets(const Snapshot& start, std::span<const LammpsKind> kinds, double stride,
                   LammpsScript& script);

}  // namespace carom
