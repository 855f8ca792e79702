#pragma once

#include <array>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "carom/vector.hpp"

/// Solid shapes, and whether they meet. Touching counts as a hit, and no test has a tolerance that
/// depends on the units.
namespace carom::geometry {

/// A box whose sides lie along the axes. A turned box is a `Hull`.
struct Box {
    Vec3 low{0};
    Vec3 high{0};
};

/// A solid ball.
struct Sphere {
    Vec3 center{0};
    double radius = 0;
};

/// The points `origin + t × direction`, for t from 0 up.
struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1};
};

/// Where a ray first meets a shape. A ray that starts inside meets it at once, with a normal of 0.
struct Hit {
    double t = 0;
    Vec3 normal{0};  ///< Outward, of unit length.
};

/// A convex polyhedron.
class Hull {
public:
    /// A flat, convex polygon of its surface.
    struct Face {
        Vec3 normal;               ///< Outward, of unit length.
        std::vector<int> corners;  ///< Places in `corners()`, anticlockwise from outside.
    };

    /// Where two faces meet.
    struct Edge {
        std::array<int, 2> corners;  ///< Places in `corners()`.
        /// Places in `faces()`. The first runs along the edge in the order of `corners`.
        std::array<int, 2> faces;
    };

    /// The least hull that holds the points. Throws `Error` if they are all in one plane.
    explicit Hull(std::span<const Vec3> points);
    /// Throws `Error` unless `low` is below `high` along every axis.
    explicit Hull(const Box& box);

    /// Turned about the origin, then moved.
    [[nodiscard]] Hull placed(Quat rotation, Vec3 translation) const;

    [[nodiscard]] const std::vector<Vec3>& corners() const { return corners_; }
    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }

private:
    void find_edges();

    std::vector<Vec3> corners_;
    std::vector<Edge> edges_;
    std::vector<Face> faces_;
};

/// Any of the three, for lists that mix them.
using Shape = std::variant<Box, Sphere, Hull>;

// Whether the point is inside the shape or on its surface.
[[nodiscard]] bool contains(const Box& box, Vec3 point);
[[nodiscard]] bool contains(const Sphere& sphere, Vec3 point);
[[nodiscard]] bool contains(const Hull& hull, Vec3 point);
[[nodiscard]] bool contains(const Shape& shape, Vec3 point);

// Whether the two have a point in common.
[[nodiscard]] bool overlap(const Box& a, const Box& b);
[[nodiscard]] bool overlap(const Sphere& a, const Sphere& b);
[[nodiscard]] bool overlap(const Sphere& sphere, const Box& box);
[[nodiscard]] bool overlap(const Sphere& sphere, const Hull& hull);
[[nodiscard]] bool overlap(const Hull& a, const Hull& b);
[[nodiscard]] bool overlap(const Shape& a, const Shape& b);

// The point of the shape that is closest to `point`: the point itself if it is inside.
[[nodiscard]] Vec3 closest_point(const Box& box, Vec3 point);
[[nodiscard]] Vec3 closest_point(const Sphere& sphere, Vec3 point);
[[nodiscard]] Vec3 closest_point(const Hull& hull, Vec3 point);
[[nodiscard]] Vec3 closest_point(const Shape& shape, Vec3 point);

// Empty if the ray misses.
[[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Box& box);
[[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Sphere& sphere);
[[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Hull& hull);
[[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Shape& shape);

/// The least box that holds the shape.
[[nodiscard]] Box bounds(const Shape& shape);

}  // namespace carom::geometry
