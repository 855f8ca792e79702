#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "carom/vector.hpp"

// x, y and z in one register, by the vector extensions of GCC and Clang. Every x86-64 and Arm
// processor has these, so nothing is chosen at run time. The fourth lane means nothing.

namespace carom {

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
/// No function takes or returns one, as the way to pass it depends on the processor.
using Doubles = double __attribute__((vector_size(32)));

[[nodiscard]] inline Floats floats(Vec3 v) {
    return Floats{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0};
}
[[nodiscard]] inline Floats floats(Ints v) {
    return __builtin_convertvector(v, Floats);
}
[[nodiscard]] inline Vec3 widened(Floats v) {
    return {v[0], v[1], v[2]};
}
[[nodiscard]] inline Ints ints(glm::ivec3 v) {
    return Ints{v.x, v.y, v.z, 0};
}
[[nodiscard]] inline Ints truncated(Floats v) {
    return __builtin_convertvector(v, Ints);
}

[[nodiscard]] inline Floats lesser(Floats a, Floats b) {
    return a < b ? a : b;
}
[[nodiscard]] inline Floats greater(Floats a, Floats b) {
    return a > b ? a : b;
}
[[nodiscard]] inline Floats absolute(Floats v) {
    return std::bit_cast<Floats>(std::bit_cast<Ints>(v) & 0x7FFFFFFF);
}
[[nodiscard]] inline Floats square_roots(Floats v) {
    for (int lane = 0; lane < 4; ++lane) v[lane] = std::sqrt(v[lane]);
    return v;
}
[[nodiscard]] inline Floats clamped(Floats v, Floats low, Floats high) {
    return lesser(greater(v, low), high);
}

/// Whether a comparison holds for x, y or z.
[[nodiscard]] inline bool any_set(Ints v) {
#ifdef __SSE2__
    return (__builtin_ia32_movmskps(std::bit_cast<Floats>(v)) & 7) != 0;
#else
    return (v[0] | v[1] | v[2]) < 0;
#endif
}

}  // namespace carom
