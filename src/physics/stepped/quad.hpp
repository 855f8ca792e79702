#pragma once

#include "carom/vector.hpp"

namespace carom::stepped {

/// A vector and the number after it, which spheres keep at multiples of 32 bytes. A factor of 0 in
/// the fourth lane leaves that number alone. Unlike `Doubles`, it may stand for other types.
using Quad = double __attribute__((vector_size(32), may_alias));

[[nodiscard]] inline Quad& quad(Vec3& vector) {
    return *reinterpret_cast<Quad*>(&vector);
}
[[nodiscard]] inline const Quad& quad(const Vec3& vector) {
    return *reinterpret_cast<const Quad*>(&vector);
}

[[nodiscard]] inline Vec3 first_three(const Quad& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}
[[nodiscard]] inline double sum_of_three(const Quad& numbers) {
    return numbers[0] + numbers[1] + numbers[2];
}

}  // namespace carom::stepped
