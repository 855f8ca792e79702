#pragma once

#include <optional>
#include <span>

#include "model/space.hpp"

namespace carom {

/// The self-diffusion constant along the periodic axes, of spheres that were at the unwrapped
/// `origins` a `duration` ago. Empty unless there are enough of them, and they have both forgotten
/// their first velocities and left their first neighbours.
[[nodiscard]] std::optional<double> self_diffusion(std::span<const Particle> spheres,
                                                   std::span<const Vec3> origins,
                                                   const Space& space, double duration);

}  // namespace carom
