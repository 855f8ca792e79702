#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "base/portable_math.hpp"
#include "carom/scene.hpp"

namespace carom {

[[nodiscard]] inline double largest_part(Vec3 v) {
    return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
}

/// Like `glm::abs`, without its branches.
[[nodiscard]] inline Vec3 magnitudes(Vec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

[[nodiscard]] inline double squared(Vec3 v) {
    return dot(v, v);
}

/// The least region that holds both.
[[nodiscard]] inline Region spanning(const Region& a, const Region& b) {
    return {min(a.low, b.low), max(a.high, b.high)};
}

/// The area of a disc in 2D.
[[nodiscard]] inline double ball_volume(double radius, int dimensions) {
    const double disc = std::numbers::pi * radius * radius;
    return dimensions == 2 ? disc : disc * radius * (4.0 / 3);
}

/// The factor on lengths that multiplies a volume, or an area in 2D, by `ratio`.
[[nodiscard]] inline double length_factor(double ratio, int dimensions) {
    return dimensions == 2 ? std::sqrt(ratio) : portable::cbrt(ratio);
}

/// The geometry of a box. In 2D its z axis has neither walls nor a period.
struct Space {
    Vec3 low{0};
    Vec3 size{1};
    glm::bvec3 periodic{false};
    int dimensions = 3;

    Space() = default;
    Space(const Box& box, int dimension_count)
        : low(box.origin),
          size(box.size),
          periodic(box.periodic.x, box.periodic.y, box.periodic.z && dimension_count == 3),
          dimensions(dimension_count) {}
    explicit Space(const Scene& scene) : Space(scene.box, scene.physics.dimensions) {}
    explicit Space(const Snapshot& snapshot) : Space(snapshot.box, snapshot.physics.dimensions) {}

    [[nodiscard]] Vec3 high() const { return low + size; }
    [[nodiscard]] Vec3 center() const { return low + size / 2.0; }
    [[nodiscard]] bool has_walls(int axis) const { return axis < dimensions && !periodic[axis]; }
    [[nodiscard]] double volume() const { return size.x * size.y * (dimensions == 3 ? size.z : 1); }

    /// The sides, with no depth in 2D.
    [[nodiscard]] Vec3 extent() const { return {size.x, size.y, dimensions == 3 ? size.z : 0}; }

    [[nodiscard]] double narrowest_side() const {
        return std::min({size.x, size.y, dimensions == 3 ? size.z : size.x});
    }

    /// The greatest size of a coordinate in the box, which sets how coarsely positions are rounded.
    [[nodiscard]] double farthest_coordinate() const {
        return std::max(largest_part(low), largest_part(low + extent()));
    }

    [[nodiscard]] double wall_area() const {
        double area = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (has_walls(axis)) area += 2 * volume() / size[axis];
        }
        return area;
    }

    /// Brings a position into the box along periodic axes, and returns the sides crossed.
    glm::ivec3 wrap(Vec3& position) const {
        glm::ivec3 crossed{0};
        for (int axis = 0; axis < 3; ++axis) {
            if (!periodic[axis]) continue;
            const double depth = position[axis] - low[axis];
            if (depth >= 0 && depth <= size[axis]) continue;
            const double periods = std::floor(depth / size[axis]);
            position[axis] -= periods * size[axis];
            crossed[axis] = static_cast<int>(std::clamp(periods, -1e9, 1e9));
        }
        return crossed;
    }

    [[nodiscard]] Vec3 unwrapped(const Particle& sphere) const {
        return sphere.position + Vec3(sphere.image) * size;
    }

    /// The shortest of an offset's periodic images.
    [[nodiscard]] Vec3 nearest_image(Vec3 offset) const {
        for (int axis = 0; axis < 3; ++axis) {
            if (periodic[axis] && std::abs(offset[axis]) > size[axis] / 2) {
                offset[axis] -= size[axis] * std::round(offset[axis] / size[axis]);
            }
        }
        return offset;
    }
};

}  // namespace carom
