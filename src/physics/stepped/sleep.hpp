#pragma once

#include "physics/stepped/grains.hpp"
#include "physics/stepped/substep.hpp"

// An island is a set of spheres joined by pairs. It sleeps and wakes as a whole, so a sleeping
// sphere is never paired to one that is awake, and none can lose its support unnoticed.

namespace carom::stepped {

/// To be called after each step. Counts how long each sphere has lain still.
void watch_calm(Grains& grains, std::uint32_t first, std::uint32_t end, double gravity,
                double step);

/// Whether any sphere that is awake has been calm for long enough.
[[nodiscard]] bool any_drowsy(const Grains& grains);

/// Puts to sleep the islands whose spheres have all been calm for long enough, and wakes all
/// others. Returns the kinetic energy that this took away.
double settle_islands(Grains& grains);

/// What the sleeping contacts add to the virial and the walls' impulse in a unit of time.
[[nodiscard]] SubstepTotals sleeping_loads(const Grains& grains, const World& world);

}  // namespace carom::stepped
