#pragma once

#include <limits>

#include "model/space.hpp"

namespace carom {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Time until two spheres, `offset` apart, are `reach` apart and closing.
[[nodiscard]] inline double time_to_contact(Vec3 offset, Vec3 velocity_a, Vec3 velocity_b,
                                            double reach) {
    const Vec3 velocity = velocity_b - velocity_a;
    const double approach = dot(offset, velocity);
    // An approach within rounding of the velocities is one that no impulse could undo.
    const double noise =
        0x1p-49 * dot(magnitudes(offset), magnitudes(velocity_a) + magnitudes(velocity_b));
    if (approach >= -noise) return never;
    // Unlike b² − v²c, this form keeps its accuracy when the spheres start far apart.
    const double discriminant =
        squared(velocity) * reach * reach - squared(cross(offset, velocity));
    if (discriminant <= 0) return never;
    const double gap = squared(offset) - reach * reach;
    // This root does not cancel when the spheres nearly touch.
    return std::max(0.0, gap / (std::sqrt(discriminant) - approach));
}

/// Time until a point that is `gap` short of a plane passes through it. The speed and the
/// acceleration are toward the plane.
[[nodiscard]] inline double time_to_plane(double gap, double speed, double acceleration) {
    if (acceleration == 0) return speed > 0 ? std::max(0.0, gap / speed) : never;
    const double discriminant = speed * speed + 2 * acceleration * gap;
    if (speed > 0) {
        if (gap <= 0) return 0;
        return discriminant > 0 ? 2 * gap / (speed + std::sqrt(discriminant)) : never;
    }
    if (acceleration < 0) return never;
    return (std::sqrt(std::max(0.0, discriminant)) - speed) / acceleration;
}

}  // namespace carom
