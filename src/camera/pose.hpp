#pragma once

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "carom/vector.hpp"

namespace carom {

/// Where a camera stands.
struct CameraPose {
    Quat orientation{1, 0, 0, 0};
    Vec3 target{0};
    double distance = 1;

    /// A `share` of the way to `end`: by slerp, and with a zoom that seems steady.
    [[nodiscard]] CameraPose toward(const CameraPose& end, double share) const {
        return {normalize(slerp(orientation, end.orientation, share)),
                target + share * (end.target - target),
                distance * std::pow(end.distance / distance, share)};
    }

    bool operator==(const CameraPose&) const = default;
};

/// Of the shortest turn from one orientation to the other, in radians.
[[nodiscard]] inline double angle_between(Quat from, Quat to) {
    const Quat turn = to * conjugate(from);
    return 2 * std::atan2(length(Vec3{turn.x, turn.y, turn.z}), std::abs(turn.w));
}

}  // namespace carom
