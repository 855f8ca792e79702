#pragma once

#include <span>
#include <vector>

#include "carom/geometry.hpp"
#include "model/motion.hpp"
#include "model/space.hpp"

namespace carom {

/// An obstacle about its own centre, and where that stands. Kept apart, they lose no plate to
/// rounding, however thin or far from 0.
struct PosedShape {
    geometry::Shape shape;
    Mat3 rotation{1};
    Vec3 center{0};  ///< In the box along periodic axes.

    [[nodiscard]] geometry::Box bounds() const;
};

/// In 2D, the obstacle's shadow as a prism so deep that its ends are never the nearest faces.
/// Throws a `KeyError` that blames `obstacle.NUMBER` for a flat hull, or one that repeats too
/// often.
[[nodiscard]] PosedShape posed_shape(const Obstacle& obstacle, std::size_t number,
                                     const Space& space);

/// One copy of an obstacle, where it stands.
struct Solid {
    /// A sphere or a hull. In 2D, a sphere centred on the discs' plane, or a prism across it.
    geometry::Shape shape;
    std::uint32_t obstacle = 0;  ///< Its place in the scene's list.
};

/// Each obstacle, and its copies across periodic sides that come within `reach` of the box. Throws
/// `KeyError` for a flat hull.
[[nodiscard]] std::vector<Solid> solids_of(std::span<const Obstacle> obstacles, const Space& space,
                                           double reach = 0);

}  // namespace carom
