#pragma once

#include "carom/scene.hpp"

namespace carom {

/// Scales the box, and every position, region and obstacle in it, about its origin. The spheres'
/// radii stay as they are.
void stretch(Scene& scene, Vec3 factor);

/// The same factor along every axis that the scene uses.
void stretch(Scene& scene, double factor);

}  // namespace carom
