#include "geometry/bounds.hpp"
#include "geometry/surface.hpp"
#include "model/space.hpp"

namespace carom::geometry {
namespace {

/// What the test of separating axes needs of a hull, or of a box that may be flat.
struct Outline {
    std::span<const Vec3> corners;
    const Hull* model;  ///< Has the same normals and edge directions.

    [[nodiscard]] Vec3 direction(const Hull::Edge& edge) const {
        return model->corners()[edge.corners[1]] - model->corners()[edge.corners[0]];
    }

    /// Whether, seen along `direction`, the edge is on the silhouette.
    [[nodiscard]] bool is_rim(const Hull::Edge& edge, Vec3 direction) const {
        return dot(model->faces()[edge.faces[0]].normal, direction) *
                   dot(model->faces()[edge.faces[1]].normal, direction) <=
               0;
    }
};

bool separates(Vec3 axis, const Outline& a, const Outline& b) {
    const auto shadow = [&](const Outline& outline) {
        std::pair range{HUGE_VAL, -HUGE_VAL};
        for (const Vec3& corner : outline.corners) {
            const double place = dot(axis, corner - a.corners.front());
            range = {std::min(range.first, place), std::max(range.second, place)};
        }
        return range;
    };
    const auto [low_a, high_a] = shadow(a);
    const auto [low_b, high_b] = shadow(b);
    return high_a < low_b || high_b < low_a;
}

/// Two convex polyhedra that miss each other are parted by a plane along a face of one, or along an
/// edge of each.
bool meet(const Outline& a, const Outline& b) {
    for (const Outline* outline : {&a, &b}) {
        for (const Hull::Face& face : outline->model->faces()) {
            if (separates(face.normal, a, b)) return false;
        }
    }
    for (const Hull::Edge& first : a.model->edges()) {
        for (const Hull::Edge& second : b.model->edges()) {
            const Vec3 u = a.direction(first);
            const Vec3 v = b.direction(second);
            if (a.is_rim(first, v) && b.is_rim(second, u) && separates(cross(u, v), a, b))
                return false;
        }
    }
    return true;
}

bool overlap(const Box& box, const Hull& hull) {
    static const Hull cube(Box{Vec3{0}, Vec3{1}});
    std::array<Vec3, 8> corners{};
    std::ranges::transform(cube.corners(), corners.begin(),
                           [&](Vec3 bits) { return mix(box.low, box.high, glm::bvec3(bits)); });
    return meet({corners, &cube}, {hull.corners(), &hull});
}

// Each pair of shapes has one test; these are the same in the other order.
bool overlap(const Box& box, const Sphere& sphere) {
    return geometry::overlap(sphere, box);
}
bool overlap(const Hull& hull, const Sphere& sphere) {
    return geometry::overlap(sphere, hull);
}
bool overlap(const Hull& hull, const Box& box) {
    return overlap(box, hull);
}

}  // namespace

bool contains(const Box& box, Vec3 point) {
    return overlap(box, Box{point, point});
}

bool contains(const Sphere& sphere, Vec3 point) {
    return overlap(sphere, Sphere{point, 0});
}

bool contains(const Hull& hull, Vec3 point) {
    const auto is_under = [&](const Hull::Face& face) {
        // A normal is rounded, and the face's own corners must still be on it.
        const Vec3 offset = point - hull.corners()[face.corners.front()];
        return dot(face.normal, offset) <= 0x1p-48 * largest_part(offset);
    };
    return std::ranges::all_of(hull.faces(), is_under) ||
           std::ranges::count(hull.corners(), point) > 0;
}

bool contains(const Shape& shape, Vec3 point) {
    return std::visit([&](const auto& solid) { return contains(solid, point); }, shape);
}

bool overlap(const Box& a, const Box& b) {
    return all(lessThanEqual(a.low, b.high)) && all(lessThanEqual(b.low, a.high));
}

bool overlap(const Sphere& a, const Sphere& b) {
    return distance(a.center, b.center) <= a.radius + b.radius;
}

bool overlap(const Sphere& sphere, const Box& box) {
    return contains(sphere, closest_point(box, sphere.center));
}

bool overlap(const Sphere& sphere, const Hull& hull) {
    return clearance(hull, sphere.center).distance <= sphere.radius;
}

bool overlap(const Hull& a, const Hull& b) {
    return meet({a.corners(), &a}, {b.corners(), &b});
}

bool overlap(const Shape& a, const Shape& b) {
    return std::visit([](const auto& first, const auto& second) { return overlap(first, second); },
                      a, b);
}

Box bounds(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) return *box;
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return {sphere->center - sphere->radius, sphere->center + sphere->radius};
    Box box = empty_box;
    for (const Vec3& corner : std::get<Hull>(shape).corners()) box = including(box, corner);
    return box;
}

}  // namespace carom::geometry
