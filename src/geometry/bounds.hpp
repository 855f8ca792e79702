#pragma once

#include <cmath>
#include <glm/common.hpp>

#include "carom/geometry.hpp"

namespace carom::geometry {

/// It holds no point and overlaps nothing. Bounds are grown from it.
inline constexpr Box empty_box{Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};

[[nodiscard]] inline bool is_empty(const Box& box) {
    return box.low.x > box.high.x;
}

/// The least box that holds both.
[[nodiscard]] inline Box including(const Box& box, Vec3 point) {
    return {min(box.low, point), max(box.high, point)};
}

}  // namespace carom::geometry
