#include "geometry/surface.hpp"

#include "geometry/facet.hpp"
#include "model/space.hpp"

namespace carom::geometry {
namespace {

bool lies_over(const Hull& hull, const Hull::Face& face, Vec3 point) {
    Vec3 from = hull.corners()[face.corners.back()];
    for (const int corner : face.corners) {
        const Vec3 to = hull.corners()[corner];
        if (dot(cross(to - from, face.normal), point - from) > 0) return false;
        from = to;
    }
    return true;
}

template <class Solid>
Vec3 closest_by_clearance(const Solid& shape, Vec3 point) {
    const Clearance nearest = clearance(shape, point);
    return nearest.distance > 0 ? point - nearest.normal * nearest.distance : point;
}

}  // namespace

Clearance clearance(const Box& box, Vec3 point) {
    const Vec3 outside = point - closest_point(box, point);
    if (const double distance = length(outside); distance > 0)
        return {distance, outside / distance};
    Clearance nearest{-HUGE_VAL, {}};
    for (int axis = 0; axis < 3; ++axis) {
        const double over = point[axis] - box.high[axis];
        const double under = box.low[axis] - point[axis];
        if (over > nearest.distance) nearest = {over, Mat3{1}[axis]};
        if (under > nearest.distance) nearest = {under, -Mat3{1}[axis]};
    }
    return nearest;
}

Clearance clearance(const Sphere& sphere, Vec3 point) {
    const Vec3 offset = point - sphere.center;
    const double distance = length(offset);
    return {distance - sphere.radius, distance > 0 ? offset / distance : Vec3{0, 1, 0}};
}

Clearance clearance(const Hull& hull, Vec3 point) {
    // A point that is inside, or over a face, is highest over the plane of its nearest face.
    const auto height = [&](const Hull::Face& face) { return height_over(hull, face, point); };
    const Hull::Face& highest = *std::ranges::max_element(hull.faces(), {}, height);
    const Clearance by_face{height(highest), highest.normal};
    if (by_face.distance <= 0) return by_face;
    // Faces that are nearly in one plane can tie.
    for (const Hull::Face& face : hull.faces()) {
        if (height(face) > by_face.distance / 2 && lies_over(hull, face, point))
            return {height(face), face.normal};
    }

    Vec3 shortest{HUGE_VAL};
    for (const Hull::Edge& edge : hull.edges()) {
        const Vec3 offset = offset_from_segment(hull.corners()[edge.corners[0]],
                                                hull.corners()[edge.corners[1]], point);
        if (squared(offset) < squared(shortest)) shortest = offset;
    }
    const double distance = length(shortest);
    return distance > 0 ? Clearance{distance, shortest / distance} : by_face;
}

Clearance clearance(const Shape& shape, Vec3 point) {
    return std::visit([&](const auto& solid) { return clearance(solid, point); }, shape);
}

Vec3 closest_point(const Box& box, Vec3 point) {
    return min(max(point, box.low), box.high);
}

Vec3 closest_point(const Sphere& sphere, Vec3 point) {
    return closest_by_clearance(sphere, point);
}

Vec3 closest_point(const Hull& hull, Vec3 point) {
    return closest_by_clearance(hull, point);
}

Vec3 closest_point(const Shape& shape, Vec3 point) {
    return std::visit([&](const auto& solid) { return closest_point(solid, point); }, shape);
}

}  // namespace carom::geometry
