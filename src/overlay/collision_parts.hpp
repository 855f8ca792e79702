#pragma once

#include "physics/contact/collision.hpp"

namespace carom {

/// A velocity, split along a normal and across it.
struct VelocityParts {
    double normal;
    Vec3 tangential;
};

[[nodiscard]] VelocityParts parts_of(Vec3 velocity, Vec3 normal);
/// The point at which they touch.
[[nodiscard]] Vec3 contact_of(const Collision& collision);
/// Of any of its spheres, before or after.
[[nodiscard]] double top_speed_of(const Collision& collision);
/// That of the first sphere, against the second if there is one.
[[nodiscard]] Vec3 relative_velocity(const std::vector<Particle>& spheres);
/// A velocity along the normal, along the tangent that the first sphere slides on, and across both.
[[nodiscard]] Vec3 in_collision_axes(Vec3 velocity, const Collision& collision);

}  // namespace carom
