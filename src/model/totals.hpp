#pragma once

#include <span>

#include "model/space.hpp"

// Sums over spheres, compensated so that a million terms lose no digits.

namespace carom {

[[nodiscard]] double total_mass(std::span<const Particle> spheres);
[[nodiscard]] Vec3 total_momentum(std::span<const Particle> spheres);
[[nodiscard]] double translational_energy(std::span<const Particle> spheres);
/// Translation plus the spin of solid spheres.
[[nodiscard]] double kinetic_energy(std::span<const Particle> spheres);
[[nodiscard]] double potential_energy(std::span<const Particle> spheres, const Space& space,
                                      Vec3 gravity);
[[nodiscard]] double packing_of(std::span<const Particle> spheres, const Space& space);

/// From unwrapped `starts`, less the drift of the centre of mass. Not for an empty list.
[[nodiscard]] double mean_squared_displacement(std::span<const Particle> spheres,
                                               std::span<const Vec3> starts, const Space& space);

/// 0 without spheres.
[[nodiscard]] inline double temperature_of(double translational_energy, std::size_t count,
                                           int dimensions) {
    return count == 0 ? 0 : 2 * translational_energy / (dimensions * static_cast<double>(count));
}

}  // namespace carom
