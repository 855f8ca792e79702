#pragma once

#include <array>

#include "geometry/surface.hpp"
#include "model/space.hpp"

namespace carom::geometry {

/// From the nearest point of a segment to `point`.
template <class Vector>
[[nodiscard]] Vector offset_from_segment(Vector from, Vector to, Vector point) {
    const Vector along = to - from;
    const double progress = dot(point - from, along);
    if (progress <= 0) return point - from;
    if (progress >= dot(along, along)) return point - to;
    return point - from - along * (progress / dot(along, along));
}

/// A triangle that has two sides. It may be as thin as a segment, or a point.
struct Facet {
    std::array<Vec3, 3> corners{};
    Vec3 normal{0};  ///< Of unit length, or 0 where it is too thin to have one.

    Facet() = default;
    Facet(Vec3 a, Vec3 b, Vec3 c) : corners{a, b, c} {
        Vec3 across = cross(b - a, c - a);
        const Vec3 side = longest_side();
        if (!(length(across) > 1e-9 * squared(side))) return;
        // Rounding must not tilt a needle's plane away from its far end.
        if (length(across) < 1e-3 * squared(side))
            across -= side * (dot(across, side) / squared(side));
        normal = across / length(across);
    }

    [[nodiscard]] Vec3 longest_side() const {
        return std::ranges::max(
            {corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]}, {},
            squared);
    }
    [[nodiscard]] double area() const {
        return length(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    }
    [[nodiscard]] Vec3 center() const { return (corners[0] + corners[1] + corners[2]) / 3.0; }

    /// From its nearest point to `point`.
    [[nodiscard]] Vec3 offset_to(Vec3 point) const {
        Vec3 shortest{HUGE_VAL};
        bool is_over = true;
        Vec3 from = corners[2];
        for (const Vec3& to : corners) {
            // Only a side that has the point beyond it can be the nearest.
            if (dot(cross(to - from, normal), point - from) >= 0) {
                const Vec3 offset = offset_from_segment(from, to, point);
                if (is_over || squared(offset) < squared(shortest)) shortest = offset;
                is_over = false;
            }
            from = to;
        }
        return is_over ? normal * dot(normal, point - corners[0]) : shortest;
    }

    /// Of a point that lies `offset` from it.
    [[nodiscard]] Clearance clearance_at(Vec3 offset) const {
        const double distance = length(offset);
        if (distance > 0) return {distance, offset / distance};
        return {0, normal == Vec3{0} ? Vec3{0, 1, 0} : normal};
    }
};

}  // namespace carom::geometry
