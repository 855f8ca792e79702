#pragma once

#include "geometry/solids.hpp"

namespace carom {

/// What spinning about its centre makes of a shape.
struct Revolution {
    geometry::Box bounds;      ///< Of all its poses.
    double radius = 0;         ///< No point of it is farther from the axis.
    bool is_symmetric = true;  ///< Then its surface only slides in itself, as a drum's does.
};

[[nodiscard]] Revolution revolution_of(const PosedShape& posed, Vec3 spin);

/// Of a cylinder or a cone, be it solid or hollow. Null for any other form.
[[nodiscard]] const geometry::Cylinder* outline_in(const geometry::Form& form);

}  // namespace carom
