#pragma once

#include <vector>

#include "geometry/solids.hpp"

namespace carom {

/// A circle's sides, where it is only to be looked at.
inline constexpr std::uint32_t drawn_sides = 96;

/// An obstacle's surface in its own frame, before `rotation` and `center`. Triangles run
/// anticlockwise from outside, but a mesh's are as its file has them. Throws for a flat hull.
[[nodiscard]] TriangleMesh triangles_of(const Obstacle& obstacle,
                                        std::uint32_t sides = drawn_sides);

}  // namespace carom
