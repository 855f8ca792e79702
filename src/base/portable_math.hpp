#pragma once

#include "carom/vector.hpp"

// A C library may round these functions differently on each processor and in each version, and
// chaos magnifies the last bit. These use only the operations whose results IEEE 754 fixes, and
// are right to a few units in the last place. All that reaches a result must use them.

namespace carom::portable {

/// The natural logarithm of a finite number above 0.
[[nodiscard]] double log(double x);
/// Exact for the cube of a whole number.
[[nodiscard]] double cbrt(double x);
/// The cosine and sine of an angle given in whole turns. Quarter turns are exact.
[[nodiscard]] Vec2 cos_sin(double turns);

}  // namespace carom::portable
