#pragma once

#include <span>

#include "base/random.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Maxwell velocities at exactly this temperature and, for two or more, without net momentum.
void draw_velocities(std::span<Particle> spheres, double temperature, int dimensions,
                     Random random);

/// Scales the velocities to this temperature, or draws them if all are 0.
void set_temperature(std::span<Particle> spheres, double temperature, int dimensions,
                     Random random);

}  // namespace carom
