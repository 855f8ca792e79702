#pragma once

#include <span>

#include "base/random.hpp"
#include "geometry/sphere_index.hpp"
#include "physics/boundaries/obstacles.hpp"

namespace carom {

/// Puts spheres on the widest face-centred cubic lattice (triangular in 2D) that has enough free
/// sites in `confines`, and adds them to `taken`. Spare sites are left empty at random. Returns
/// false if there is no such lattice.
bool place_on_lattice(std::span<Particle> spheres, const Space& confines, SphereIndex& taken,
                      const Obstacles& obstacles, Random random);

}  // namespace carom
