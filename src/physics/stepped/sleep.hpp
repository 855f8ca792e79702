#pragma once

#include "physics/stepped/assembly.hpp"

// An island is a set of spheres joined by neighbour pairs. It sleeps once all of them lie still. In
// a large one, the parts that are far from any restless sphere sleep before that. Their border is
// pinned, and wakes when its load changes, so no sphere can lose its support unnoticed.

namespace carom::stepped {

/// To be called after each step, for each sphere that is awake. Counts how long it has lain still.
void watch_calm(Assembly& assembly, std::uint32_t slot, double gravity, double step);

/// Whether an island could fall asleep, or enough of one to be worth a `settle`.
[[nodiscard]] bool is_time_to_settle(Assembly& assembly);

/// Decides anew who sleeps. Returns the kinetic energy that this took away.
double settle(Assembly& assembly, Vec3 gravity);

/// Wakes these spheres and some of the sleepers around them. A `settle` must follow.
void disturb(Assembly& assembly, std::span<const std::uint32_t> slots);

}  // namespace carom::stepped
