#pragma once

#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// Every sphere of a scene, with its radius, mass and id. Those of fills have no place or velocity
/// yet.
[[nodiscard]] std::vector<Particle> roster_of(const Scene& scene);

/// The same scene with `box.packing`, if it has one, turned into a size.
[[nodiscard]] Scene with_packing_applied(Scene scene);

}  // namespace carom
