#pragma once

#include <span>

#include "base/sliced.hpp"
#include "physics/boundaries/obstacles.hpp"

namespace carom {

/// In radii. An overlap this small is rounding, and is left alone.
inline constexpr double rounding_overlap = 1e-9;
/// In radii. Parted spheres end this far apart.
inline constexpr double parting_gap = 1e-3;

struct Surroundings {
    Space box;
    Obstacles obstacles;
    double allowance = 0;  ///< The overlap, in diameters, that is left alone.
    bool may_melt = true;  ///< Spheres that jam may be shaken loose and packed afresh.
};

/// Pushes spheres apart until none overlaps another or an obstacle, or leaves its confines. A
/// sphere whose entry in `confines` is null stays put, as does one that nothing overlaps. Returns
/// false if they jam first.
bool separate(std::span<Particle> spheres, std::span<const Space* const> confines,
              const Surroundings& surroundings);
Sliced<bool> separate_in_slices(std::span<Particle> spheres, std::span<const Space* const> confines,
                                const Surroundings& surroundings);

}  // namespace carom
