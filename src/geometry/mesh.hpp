#pragma once

#include <memory>

#include "geometry/distance_grid.hpp"

namespace carom::geometry {

/// A mesh that is ready for searches, in the frame and the units of its file.
struct MeshIndex {
    FacetTree tree;
    Box bounds;
    DistanceGrid grid;
    bool is_closed = false;    ///< It has an inside.
    bool is_oriented = false;  ///< None of its faces is flipped against the others.
};

/// Throws `Error` for a mesh without area.
[[nodiscard]] MeshIndex make_index(const TriangleMesh& untidy);

/// The same, but made only once for each mesh, and kept for as long as that lives.
[[nodiscard]] std::shared_ptr<const MeshIndex> index_of(
    const std::shared_ptr<const TriangleMesh>& mesh);

/// A surface of triangles, which stops spheres from both sides.
struct Mesh {
    std::shared_ptr<const MeshIndex> index;
    double scale = 1;
    bool is_solid = false;  ///< Nothing may be put inside it.
};

/// Where a whole line passes through it, in order.
[[nodiscard]] std::vector<Hit> crossings(const Ray& line, const Mesh& mesh);
/// The stretches of a whole line, from one t to another, that lie in a closed mesh.
[[nodiscard]] std::vector<Vec2> chords(const Ray& line, const Mesh& mesh);
/// Whether the mesh is solid, and has the point inside it.
[[nodiscard]] bool contains(const Mesh& mesh, Vec3 point);

}  // namespace carom::geometry
