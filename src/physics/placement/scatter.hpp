#pragma once

#include <span>

#include "base/random.hpp"
#include "geometry/sphere_index.hpp"
#include "physics/boundaries/obstacles.hpp"
#include "physics/placement/progress.hpp"

namespace carom {

/// Puts spheres at random free places in `confines`, and adds them to `taken`. Returns false if
/// room ran out, in which case the last of them overlap others or obstacles.
bool scatter(std::span<Particle> spheres, const Space& confines, SphereIndex& taken,
             const Obstacles& obstacles, Random random, const Progress& progress);

}  // namespace carom
