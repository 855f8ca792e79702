#pragma once

#include "carom/geometry.hpp"

namespace carom::geometry {

/// How a point lies to the nearest part of a shape's surface, be that a face, an edge or a corner.
struct Clearance {
    double distance;  ///< Negative inside.
    Vec3 normal;      ///< Outward, of unit length.
};

[[nodiscard]] Clearance clearance(const Box& box, Vec3 point);
[[nodiscard]] Clearance clearance(const Sphere& sphere, Vec3 point);
[[nodiscard]] Clearance clearance(const Hull& hull, Vec3 point);
[[nodiscard]] Clearance clearance(const Shape& shape, Vec3 point);

/// Of a point over the plane of a face.
[[nodiscard]] inline double height_over(const Hull& hull, const Hull::Face& face, Vec3 point) {
    return dot(face.normal, point - hull.corners()[face.corners.front()]);
}

}  // namespace carom::geometry
