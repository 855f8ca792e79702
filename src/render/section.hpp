#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "carom/scene.hpp"

// Where planes and boxes along the axes cut lines and meshes.

namespace carom {

using Segment = std::array<Vec3, 2>;

/// The range of t over which `origin + t × direction` is in the room, if it ever is.
[[nodiscard]] std::optional<Vec2> span_within(const Region& room, Vec3 origin, Vec3 direction);
[[nodiscard]] std::optional<Segment> part_within(const Region& room, const Segment& segment);

/// The least box that holds a posed one.
[[nodiscard]] Region posed_bounds(const Region& own, const Mat3& pose, Vec3 shift);

/// Where a posed mesh crosses the plane on which the coordinate `axis` is `level`.
[[nodiscard]] std::vector<Segment> section_of(const TriangleMesh& mesh, const Mat3& pose,
                                              Vec3 shift, int axis, double level);

/// Triangles that cover what closed outlines in a plane across `axis` enclose, by the even-odd
/// rule. The segments may come in any order. An outline too intricate to be worth it gets none.
[[nodiscard]] TriangleMesh filled(std::span<const Segment> outline, int axis);

}  // namespace carom
