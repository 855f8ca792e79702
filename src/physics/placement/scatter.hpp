#pragma once

#include <span>

#include "base/random.hpp"
#include "base/sliced.hpp"
#include "geometry/sphere_index.hpp"
#include "physics/boundaries/obstacles.hpp"

namespace carom {

/// Puts spheres at random free places in `confines`, and adds them to `taken`. Returns false if
/// room ran out, in which case the last of them overlap others or obstacles.
Sliced<bool> scatter(std::span<Particle> spheres, const Space& confines, SphereIndex& taken,
                     const Obstacles& obstacles, Random random);

}  // namespace carom
