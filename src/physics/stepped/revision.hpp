#pragma once

#include "physics/solver.hpp"
#include "physics/stepped/assembly.hpp"

namespace carom::stepped {

/// Gives it the next row and the slot after the last sphere. Any ghosts move up by one.
void append_sphere(Assembly& assembly, const Particle& sphere, double time);

/// The spheres after an edit, by row, with no neighbour list yet. Those that it has left in place
/// keep their contacts from `before`, and sleep on unless they or their neighbours have changed.
[[nodiscard]] Assembly revised(const Assembly& before, const Snapshot& state,
                               const Revision& revision);

/// Removes some spheres, and appends others, all in place.
/// The contacts must be unpacked, and the neighbours listed afterwards. Returns those removed.
std::vector<Particle> exchange_spheres(Assembly& assembly, const Removal& removal,
                                       std::span<const Particle> entering, const Space& space,
                                       double time);

}  // namespace carom::stepped
