#pragma once

#include <cstdint>
#include <vector>

#include "geometry/facet.hpp"

namespace carom::geometry {

/// A mesh, cut into parts that a sphere can touch in one place only. A part is a patch of facets
/// that is nearly flat, or a nearly straight stretch of a rim, where the surface ends. Rims are
/// apart because a sphere that sits in a hole touches one patch all round.
struct Patches {
    /// Part by part: rims first, and then from the smallest patch up.
    std::vector<Facet> facets;
    std::vector<std::uint32_t> parts;  ///< The place of each one's first facet, then the count.
    bool is_closed = false;            ///< It has no rim, and so has an inside.
    bool is_oriented = false;          ///< No facet is flipped against its neighbours.
};

/// The mesh has been welded with this tolerance, and has triangles.
[[nodiscard]] Patches patches_of(const TriangleMesh& mesh, double tolerance);

}  // namespace carom::geometry
