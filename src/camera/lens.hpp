#pragma once

#include "carom/geometry.hpp"
#include "carom/scene.hpp"

namespace carom {

/// What one step of zooming in leaves of the distance.
inline constexpr double zoom_step = 0.85;

/// A camera at one moment. In view axes the eye is at the origin and looks along −z, with y up.
struct Lens {
    /// The tangent of half the field of view across the viewport's shorter side.
    static constexpr double spread = 0.3;

    /// From world axes to view axes. Between keyframes whose matrices are mixed, it also shrinks.
    Mat3 rotation{1};
    Vec3 target{0};
    double distance = 1;
    Projection projection = Projection::perspective;

    /// The length, in the plane of the target, that one pixel covers.
    [[nodiscard]] double pixel_length(Vec2 viewport) const {
        return 2 * spread * distance / std::max(1.0, std::min(viewport.x, viewport.y));
    }

    [[nodiscard]] Vec3 to_view(Vec3 point) const {
        return rotation * (point - target) - Vec3{0, 0, distance};
    }

    /// How much larger things look at the target than at a point in view axes. It is not positive
    /// behind the eye.
    [[nodiscard]] double remoteness(Vec3 seen) const {
        return projection == Projection::perspective ? -seen.z / distance : 1;
    }

    /// The pixel where a point in front of the eye is seen, from the viewport's top left corner.
    [[nodiscard]] Vec2 project(Vec3 point, Vec2 viewport) const {
        const Vec3 seen = to_view(point);
        return viewport / 2.0 + Vec2{seen.x, -seen.y} / (remoteness(seen) * pixel_length(viewport));
    }

    /// The line of sight through a pixel, with a direction of unit length. An orthographic lens
    /// also sees what lies behind the ray's origin.
    [[nodiscard]] geometry::Ray ray_through(Vec2 pixel, Vec2 viewport) const {
        const Vec2 aside = (pixel - viewport / 2.0) * Vec2{1, -1} * pixel_length(viewport);
        const double volume = determinant(rotation);
        const bool shrinks = volume < 1 - 1e-9 && volume > 1e-9;
        const Mat3 to_world = shrinks ? inverse(rotation) : transpose(rotation);
        if (projection == Projection::orthographic)
            return {target + to_world * Vec3{aside, distance}, -normalize(to_world[2])};
        return {target + to_world[2] * distance, normalize(to_world * Vec3{aside, -distance})};
    }

    bool operator==(const Lens&) const = default;
};

}  // namespace carom
