#pragma once

#include <optional>

#include "camera/euler_angles.hpp"
#include "camera/lens.hpp"

namespace carom {

/// A rectangle that shows the scene through one lens. Pixels count from the same origin as
/// `corner`.
struct Pane {
    Lens lens;
    Vec2 corner{0};
    Vec2 size{1};
    std::optional<EulerAngles> gimbals;  ///< Which are drawn around the scene, if they turn it.

    /// One of `count` that stand side by side in a viewport, on whole pixels.
    [[nodiscard]] static Pane column(const Lens& lens, std::size_t index, std::size_t count,
                                     Vec2 viewport) {
        if (count == 1) return {lens, Vec2{0}, viewport};
        const double width = std::max(1.0, std::floor(viewport.x / static_cast<double>(count)));
        const double share = static_cast<double>(index) / static_cast<double>(count - 1);
        return {lens, {std::round(share * (viewport.x - width)), 0}, {width, viewport.y}};
    }

    [[nodiscard]] geometry::Ray ray_through(Vec2 pixel) const {
        return lens.ray_through(pixel - corner, size);
    }

    /// Where a point is seen, which may be outside the pane. Nothing if it is behind the eye.
    [[nodiscard]] std::optional<Vec2> project(Vec3 point) const {
        if (lens.remoteness(lens.to_view(point)) < 1e-3) return std::nullopt;
        return corner + lens.project(point, size);
    }

    /// The length that one pixel covers at a point in front of the eye.
    [[nodiscard]] double pixel_length_at(Vec3 point) const {
        return lens.pixel_length(size) * lens.remoteness(lens.to_view(point));
    }

    /// The point of the scene that lies at a point of the arcball, given in view axes and radii.
    [[nodiscard]] Vec3 on_ball(Vec3 seen) const {
        double radius = Arcball::radius_in(size) * lens.pixel_length(size);
        if (lens.projection == Projection::perspective)
            radius /= std::hypot(1, radius / lens.distance);
        return lens.target + radius * (seen * lens.rotation);
    }

    bool operator==(const Pane&) const = default;
};

}  // namespace carom
