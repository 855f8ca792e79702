#pragma once

#include <span>

#include "carom/scene.hpp"

namespace carom::geometry {

/// Cutting a face that is not convex takes a time that grows with the cube of this, at worst.
inline constexpr std::size_t most_concave_corners = 2000;

/// Appends the triangles of a face, whose corners are places in the mesh's vertices. Returns false,
/// and adds nothing, for one that is not convex and has more corners than the limit.
[[nodiscard]] bool add_polygon(std::span<const std::uint32_t> corners, TriangleMesh& mesh);

}  // namespace carom::geometry
