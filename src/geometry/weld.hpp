#pragma once

#include "carom/geometry.hpp"
#include "carom/scene.hpp"

namespace carom::geometry {

/// Of the corners that its triangles use.
[[nodiscard]] Box bounds(const TriangleMesh& mesh);

/// Corners that are closer than this differ only by a file's rounding.
[[nodiscard]] double weld_tolerance(const TriangleMesh& mesh);

/// The mesh with each corner once and each face once. Corners within `tolerance` of each other
/// along every axis become the first of them, and triangles that lose a side by that are left out.
[[nodiscard]] TriangleMesh welded(const TriangleMesh& mesh, double tolerance);

}  // namespace carom::geometry
