#pragma once

#include <optional>

#include "geometry/solids.hpp"

// What an obstacle is to the discs of a 2D scene. The result is still a shape in space: a ball that
// is centred on the discs' plane, or a prism across it. `center` lies in that plane.

namespace carom {

/// Thrown for a shell or a mesh that the discs' plane does not cut.
struct NoSection {
    double middle;  ///< Of the shape along z, from its centre.
};

/// What the plane cuts from a shell or a mesh. It lies `height` over the obstacle's own centre.
[[nodiscard]] PosedShape section_shape(const Obstacle& obstacle, const Mat3& rotation, Vec3 center,
                                       double height);

/// The shadow of any other obstacle along z. Without a `half_depth`, a prism is so deep that its
/// ends are never the nearest faces. Throws `Error` if the shadow has no area.
[[nodiscard]] PosedShape shadow_shape(const Obstacle& obstacle, const Mat3& rotation, Vec3 center,
                                      std::optional<double> half_depth);

}  // namespace carom
