#include "render/mesh_edges.hpp"

#include <algorithm>

#include "geometry/weld.hpp"

namespace carom {
namespace {

constexpr std::size_t most_edged_triangles = 50'000;
/// Of the least bend that is a crease, 35 degrees.
constexpr double crease_cosine = 0.82;

/// One triangle's side.
struct HalfEdge {
    std::array<std::uint32_t, 2> ends;  ///< In rising order,
    bool is_reversed;                   ///< which may not be the triangle's.
    Vec3 normal;
};

}  // namespace

std::vector<MeshEdge> edges_of(const TriangleMesh& raw) {
    if (raw.triangles.empty() || raw.triangles.size() > most_edged_triangles) return {};
    const TriangleMesh mesh = geometry::welded(raw, geometry::weld_tolerance(raw));
    std::vector<HalfEdge> sides;
    for (const auto& triangle : mesh.triangles) {
        const Vec3 first = mesh.vertices[triangle[0]];
        const Vec3 area =
            cross(mesh.vertices[triangle[1]] - first, mesh.vertices[triangle[2]] - first);
        if (!(length(area) > 0)) continue;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = triangle[i];
            const std::uint32_t to = triangle[(i + 1) % 3];
            sides.push_back({{std::min(from, to), std::max(from, to)}, from > to, normalize(area)});
        }
    }
    std::ranges::sort(sides, {}, &HalfEdge::ends);

    std::vector<MeshEdge> edges;
    for (std::size_t i = 0, end = 0; i < sides.size(); i = end) {
        while (end < sides.size() && sides[end].ends == sides[i].ends) ++end;
        const HalfEdge& one = sides[i];
        const HalfEdge& other = sides[end - 1];
        // Triangles that are wound alike run along their edge in opposite ways.
        const bool is_flipped = end - i > 1 && one.is_reversed == other.is_reversed;
        const Vec3 normal = is_flipped ? -other.normal : other.normal;
        const double cosine = dot(one.normal, normal);
        const bool is_crease = end - i != 2 || cosine < crease_cosine;
        if (is_crease || cosine < 1 - 1e-9)
            edges.push_back({{mesh.vertices[one.ends[0]], mesh.vertices[one.ends[1]]},
                             {one.normal, normal},
                             is_crease});
    }
    return edges;
}

}  // namespace carom
