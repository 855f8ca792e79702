#pragma once

#include "physics/stepped/assembly.hpp"

// An island is a set of spheres joined by neighbour pairs. It sleeps and wakes as a whole, so a
// sleeping sphere is never the neighbour of one that is awake, and none can lose its support
// unnoticed.

namespace carom::stepped {

/// To be called after each step. Counts how long each sphere has lain still.
void watch_calm(Assembly& assembly, std::uint32_t first, std::uint32_t end, double gravity,
                double step);

/// Whether any island that is awake has been calm for long enough.
[[nodiscard]] bool any_island_drowsy(const Assembly& assembly);

/// Puts to sleep the islands whose spheres have all been calm for long enough, and wakes all
/// others. Returns the kinetic energy that this took away.
double settle_islands(Assembly& assembly, Vec3 gravity);

}  // namespace carom::stepped
