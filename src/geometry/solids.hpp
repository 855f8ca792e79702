#pragma once

#include <span>
#include <vector>

#include "geometry/form.hpp"
#include "model/motion.hpp"
#include "model/space.hpp"

namespace carom {

/// An obstacle about its own centre, and where that stands. Kept apart, they lose no plate to
/// rounding, however thin or far from 0.
struct PosedShape {
    geometry::Form shape;
    Mat3 rotation{1};
    Vec3 center{0};  ///< In the box along periodic axes.

    [[nodiscard]] geometry::Box bounds() const;

    /// A ray in the frame of its shape.
    [[nodiscard]] geometry::Ray to_own(const geometry::Ray& ray) const {
        return {(ray.origin - center) * rotation, ray.direction * rotation};
    }
};

[[nodiscard]] std::optional<geometry::Hit> cast(const geometry::Ray& ray, const PosedShape& posed);

/// Of an obstacle with the shape `cylinder`.
[[nodiscard]] geometry::Cylinder cylinder_of(const Obstacle& obstacle);

/// Of an obstacle with the shape `mesh`.
[[nodiscard]] geometry::Mesh mesh_of(const Obstacle& obstacle);

/// Whether an obstacle has an inside that no sphere can be in.
[[nodiscard]] bool is_solid(const Obstacle& obstacle);

/// In 2D, a solid's shadow, or a shell's or a mesh's section, as a prism so deep that its ends are
/// never the nearest faces. Throws a `KeyError` that blames `obstacle.NUMBER` for one that is flat,
/// misses the discs' plane, or repeats too often.
[[nodiscard]] PosedShape posed_shape(const Obstacle& obstacle, std::size_t number,
                                     const Space& space);

/// One copy of an obstacle. There are several only across periodic sides.
struct PosedCopy {
    PosedShape posed;
    std::uint32_t obstacle = 0;  ///< Its place in the scene's list.
};

/// Each obstacle, and its copies that come within `reach` of the box. Throws as `posed_shape` does.
[[nodiscard]] std::vector<PosedCopy> copies_of(std::span<const Obstacle> obstacles,
                                               const Space& space, double reach = 0);

/// Whether it is a box, a hull, or a sphere that is not hollow.
[[nodiscard]] bool is_plain_solid(const Obstacle& obstacle);

/// One copy of a plain solid, where it stands.
struct Solid {
    /// A sphere or a hull. In 2D, a sphere centred on the discs' plane, or a prism across it.
    geometry::Shape shape;
    std::uint32_t obstacle = 0;  ///< Its place in the scene's list.
};

/// The same as `copies_of`, for the plain solids alone.
[[nodiscard]] std::vector<Solid> solids_of(std::span<const Obstacle> obstacles, const Space& space,
                                           double reach = 0);

}  // namespace carom
