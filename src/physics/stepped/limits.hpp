#pragma once

#include "physics/stepped/state.hpp"

// Where the stepped solver cannot keep its promises, it stalls the piston or stops the run. It
// throws only between substeps, so its state can still be read and saved.

namespace carom::stepped {

/// What errors in the energy are measured against.
[[nodiscard]] double energy_scale_of(std::span<const Particle> spheres, const World& world);

/// Before each substep. Throws if an overlap is about to pass 5%.
void check_substep(const State& state);
/// After each step. Shortens the substeps if the ledger drifts. Throws if that does not help, or if
/// spheres have come to rest with an overlap of over 1%.
void check_step(State& state);

[[nodiscard]] bool is_too_deep_to_rest(const State& state);
/// Well before `check_step` would throw for it.
[[nodiscard]] bool has_long_rested_too_deep(const State& state);
[[noreturn]] void throw_too_fast(const State& state);

/// Whether the walls that close in press the spheres too far into each other.
[[nodiscard]] bool piston_crushes(const State& state);
/// Whether they meet too great a pressure. A pile has too few impacts to count, so its pressure is
/// judged whenever a check is due instead.
[[nodiscard]] bool overloads_piston(State& state, bool check_is_due);

}  // namespace carom::stepped
