#pragma once

#include <optional>

#include "camera/lens.hpp"

namespace carom {

/// A rectangle that shows the scene through one lens. Pixels count from the same origin as
/// `corner`.
struct Pane {
    Lens lens;
    Vec2 corner{0};
    Vec2 size{1};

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

    bool operator==(const Pane&) const = default;
};

}  // namespace carom
