#pragma once

#include <span>

#include "base/sliced.hpp"
#include "base/text.hpp"
#include "physics/boundaries/obstacles.hpp"

namespace carom {

/// Brings the spheres whose places the scene gives into its box, and moves them apart unless they
/// overlap by less than `allowance`, in diameters. Throws `KeyError` where they do not fit.
Sliced<Done> settle_given(const Scene& scene, std::span<Particle> spheres,
                          const Obstacles& obstacles, double allowance, Notes& notes);

}  // namespace carom
