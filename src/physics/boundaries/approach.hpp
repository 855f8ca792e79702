#pragma once

#include "geometry/form.hpp"
#include "physics/boundaries/surface.hpp"

// When a sphere on a parabola first touches a shape and is closing on it. Each search steps only as
// far as is sure to be free (conservative advancement), so no plate is too thin. `limit` only ends
// a search early.

namespace carom {

/// Only a graze converges slowly, and it halves its error in each round.
inline constexpr int most_approach_rounds = 100;

/// Toward a surface. An approach within rounding of the velocity is one that no impulse could undo.
[[nodiscard]] inline double closing_speed(Vec3 velocity, Vec3 outward) {
    const double closing = -dot(velocity, outward);
    return std::abs(closing) <= 0x1p-49 * largest_part(velocity) ? 0 : closing;
}

[[nodiscard]] inline bool is_touching(double gap, Vec3 position, double radius) {
    return gap <= 0x1p-51 * (largest_part(position) + radius);
}

/// A convex shape lies wholly behind the tangent plane at its nearest point, so the sphere can
/// safely fly to that plane and look again. That is Newton's method: exact at once for a face, and
/// in a few rounds for an edge or a corner.
template <class ClearanceAt>
[[nodiscard]] Approach approach_convex(ClearanceAt clearance_at, const geometry::Sphere& sphere,
                                       Vec3 velocity, Vec3 acceleration, double limit) {
    double time = 0;
    bool touched = false;
    for (int round = 0;; ++round) {
        const Vec3 position = sphere.center + time * (velocity + acceleration * (time / 2));
        const auto [distance, normal] = clearance_at(position);
        const double gap = distance - sphere.radius;
        const double closing = closing_speed(velocity + acceleration * time, normal);
        const double next = time + time_to_plane(gap, closing, -dot(acceleration, normal));
        const bool is_last = round == most_approach_rounds;
        const bool has_arrived =
            is_touching(gap, position, sphere.radius) || next == time || is_last;
        if (has_arrived && closing > 0) return {time, closing};
        if ((has_arrived && touched) || is_last || !(next < limit)) return {};
        touched = has_arrived;
        time = next;
    }
}

/// For a part of any form, in the form's own frame. With an acceleration, `limit` must be finite.
[[nodiscard]] Approach approach(const geometry::Form& form, std::uint32_t part,
                                const geometry::Sphere& sphere, Vec3 velocity, Vec3 acceleration,
                                double limit, const geometry::Hint& hint = geometry::no_hint);

}  // namespace carom
