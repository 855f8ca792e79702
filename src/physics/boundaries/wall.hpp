#pragma once

#include <cstdint>

#include "physics/boundaries/surface.hpp"

namespace carom {

/// One of the box's six walls: a plane across an axis.
struct Wall {
    static constexpr std::uint32_t count = 6;
    static constexpr std::uint32_t x_high = 1;

    int axis;
    double outward;  ///< −1 for the low wall, 1 for the high one.
    double plane;    ///< Its coordinate along the axis.
    double speed;    ///< Outward.

    /// From a sphere's surface, `elapsed` after the world's present.
    [[nodiscard]] double gap(Vec3 center, double radius, double elapsed = 0) const {
        return outward * (plane - center[axis]) - radius + speed * elapsed;
    }
    [[nodiscard]] Vec3 normal() const { return Mat3{1}[axis] * outward; }

    [[nodiscard]] Approach approach(Vec3 center, double radius, Vec3 velocity, Vec3 gravity,
                                    double elapsed) const {
        const double closing = outward * velocity[axis] - speed;
        const double pull = outward * gravity[axis];
        const double wait = time_to_plane(gap(center, radius, elapsed), closing, pull);
        return wait == never ? Approach{} : Approach{wait, closing + pull * wait};
    }
};

}  // namespace carom
