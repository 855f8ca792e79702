#pragma once

#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// An edge of a mesh that may be worth a line.
struct MeshEdge {
    std::array<Vec3, 2> ends;
    /// Of the triangles beside it, turned to the same side of the surface. At a rim they are one.
    std::array<Vec3, 2> normals;
    bool is_crease;  ///< A rim or a sharp bend. Other edges show only on the silhouette.
};

/// All but those within a flat face. A mesh so fine that lines would not help it has none.
[[nodiscard]] std::vector<MeshEdge> edges_of(const TriangleMesh& raw);

}  // namespace carom
