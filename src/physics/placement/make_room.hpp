#pragma once

#include "physics/world.hpp"

namespace carom {

/// The overlap, in diameters, that the stepped solver's contacts may have and be left alone.
inline constexpr double pressed_overlap = 0.05;

/// Moves a sphere by a short way to where it is clear of the obstacles and within its confines.
/// Other spheres are not its concern. Returns false, and leaves it, if it finds no such place.
bool free_from_obstacles(Particle& sphere, const Space& confines, const Obstacles& obstacles);

/// The same for one whose place was given. Throws a `KeyError` that names it and the obstacle.
void free_given_sphere(Particle& sphere, const Space& box, const Obstacles& obstacles);

/// After an edit, pushes spheres out of the obstacles and out of the way of those that were
/// `edited`, by row. Overlaps within `allowance` stay. Throws `KeyError` if there is no room.
void make_room(std::span<Particle> spheres, std::span<const std::size_t> edited, const World& world,
               double allowance);

}  // namespace carom
