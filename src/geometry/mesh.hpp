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

/// Made once for each mesh, and kept for as long as that lives. Throws `Error` for a mesh without
/// area.
[[nodiscard]] std::shared_ptr<const MeshIndex> index_of(
    const std::shared_ptr<const TriangleMesh>& mesh);

/// A surface of triangles, which stops spheres from both sides.
struct Mesh {
    std::shared_ptr<const MeshIndex> index;
    double scale = 1;
    bool is_solid = false;  ///< Nothing may be put inside it.
};

using Segment = std::array<Vec2, 2>;

/// Where the plane at `height` along z cuts the mesh, after it is turned.
[[nodiscard]] std::vector<Segment> section_of(const Mesh& mesh, const Mat3& rotation,
                                              double height);
/// Walls that stand on the segments, across z = 0, and enclose what `whole_mesh` did. Throws
/// `Error` if there are none.
[[nodiscard]] Mesh walls_on(std::span<const Segment> section, const Mesh& whole_mesh);

/// Where a whole line passes through it, in order.
[[nodiscard]] std::vector<Hit> crossings(const Ray& line, const Mesh& mesh);
/// The stretches of a whole line, from one t to another, that lie in a closed mesh.
[[nodiscard]] std::vector<Vec2> chords(const Ray& line, const Mesh& mesh);
/// Whether the mesh is solid, and has the point inside it.
[[nodiscard]] bool contains(const Mesh& mesh, Vec3 point);

}  // namespace carom::geometry
