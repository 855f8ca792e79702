#pragma once

#include "model/space.hpp"

namespace carom {

/// A sensor's or an outlet's region, as paths are tested against it.
struct CenteredRegion {
    Vec3 center;
    Vec3 half;
    double rounding;  ///< Of the box's coordinates. Coming this near counts as touching.

    [[nodiscard]] static CenteredRegion of(const Region& region, const Space& box) {
        const double farthest = box.farthest_coordinate();
        // A vast region stands for "everywhere", and must not swamp the box's coordinates.
        const double vast = 1024 * farthest;
        const Vec3 low = clamp(region.low, -vast, vast);
        const Vec3 high = clamp(region.high, -vast, vast);
        CenteredRegion centered{(low + high) / 2.0, (high - low) / 2.0, 0x1p-40 * farthest};
        if (box.dimensions == 2) centered.half.z = HUGE_VAL;
        return centered;
    }
};

}  // namespace carom
