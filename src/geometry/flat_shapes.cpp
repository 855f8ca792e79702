#include "geometry/flat_shapes.hpp"

#include "geometry/tessellation.hpp"

namespace carom {
namespace {

/// Of a circle that a 2D scene sees at a slant.
constexpr std::uint32_t slanted_sides = 256;

using SectionLine = std::array<Vec2, 2>;

/// Where the plane at `height` along z cuts the mesh, after it is turned.
std::vector<SectionLine> lines_across(const geometry::Mesh& mesh, const Mat3& rotation,
                                      double height) {
    std::vector<SectionLine> section;
    // Corners in the plane count as above it, unless the mesh stands on the plane.
    for (const double up : {1.0, -1.0}) {
        for (const geometry::Facet& facet : mesh.index->tree.facets()) {
            if (facet.corners[1] == facet.corners[2]) continue;  // A rim.
            SectionLine line;
            int ends = 0;
            for (std::size_t side = 0; side < 3; ++side) {
                Vec3 from = rotation * facet.corners[side] * mesh.scale;
                Vec3 to = rotation * facet.corners[(side + 1) % 3] * mesh.scale;
                const bool descends = up * (to.z - height) < 0;
                if (descends == (up * (from.z - height) < 0)) continue;
                // The facet on the other side must find the very same point.
                if (descends) std::swap(from, to);
                line[descends ? 0 : 1] = mix(from, to, (height - from.z) / (to.z - from.z));
                ++ends;
            }
            if (ends == 2 && line[0] != line[1]) section.push_back(line);
        }
        if (!section.empty()) break;
    }
    return section;
}

/// Walls that stand on the lines, across z = 0, and enclose what `whole_mesh` did.
geometry::Mesh walls_on(std::span<const SectionLine> section, const geometry::Mesh& whole_mesh) {
    Vec2 low{HUGE_VAL};
    Vec2 high{-HUGE_VAL};
    for (const auto& [from, to] : section) {
        low = min(low, min(from, to));
        high = max(high, max(from, to));
    }
    const double depth = distance(low, high) / 2;
    TriangleMesh walls;
    for (const auto& [from, to] : section) {
        const auto first = static_cast<std::uint32_t>(walls.vertices.size());
        walls.vertices.insert(walls.vertices.end(),
                              {{from, -depth}, {to, -depth}, {to, depth}, {from, depth}});
        walls.triangles.push_back({first, first + 1, first + 2});
        walls.triangles.push_back({first, first + 2, first + 3});
    }
    geometry::MeshIndex index = geometry::make_index(walls);
    index.is_closed = whole_mesh.index->is_closed;
    index.is_oriented = whole_mesh.index->is_oriented;
    return {std::make_shared<const geometry::MeshIndex>(std::move(index)), 1, whole_mesh.is_solid};
}

geometry::Hull prism_under(std::span<const Vec3> points, const Mat3& rotation, double half_depth) {
    std::vector<Vec3> corners;
    for (const Vec3& point : points) {
        corners.emplace_back(Vec2(rotation * point), half_depth);
        corners.emplace_back(Vec2(rotation * point), -half_depth);
    }
    return geometry::Hull(corners);
}

bool lies_along_z(const Mat3& rotation) {
    return length(Vec2(rotation[1])) < 1e-12;
}

}  // namespace

PosedShape section_shape(const Obstacle& obstacle, const Mat3& rotation, Vec3 center,
                         double height) {
    if (obstacle.shape == ObstacleShape::sphere) {
        const double square = *obstacle.radius * *obstacle.radius - height * height;
        if (square <= 0) throw NoSection{0};
        return {geometry::HollowSphere{std::sqrt(square)}, Mat3{1}, center};
    }
    geometry::Mesh mesh;
    if (obstacle.shape == ObstacleShape::mesh) {
        mesh = mesh_of(obstacle);
    } else if (lies_along_z(rotation)) {
        const auto [low_radius, high_radius, half_length] = cylinder_of(obstacle);
        const double share = (1 + height * rotation[1].z / half_length) / 2;
        const double radius = low_radius + (high_radius - low_radius) * share;
        if (std::abs(height) > half_length || radius <= 0) throw NoSection{0};
        return {geometry::HollowSphere{radius}, Mat3{1}, center};
    } else {
        mesh.index = geometry::index_of(
            std::make_shared<TriangleMesh>(triangles_of(obstacle, slanted_sides)));
    }
    const std::vector<SectionLine> lines = lines_across(mesh, rotation, height);
    if (!lines.empty()) return {walls_on(lines, mesh), Mat3{1}, center};
    const geometry::Box bounds = geometry::bounds(geometry::Form{mesh}, rotation);
    throw NoSection{(bounds.low.z + bounds.high.z) / 2};
}

PosedShape shadow_shape(const Obstacle& obstacle, const Mat3& rotation, Vec3 center,
                        std::optional<double> half_depth) {
    if (obstacle.shape == ObstacleShape::sphere ||
        (obstacle.shape == ObstacleShape::cylinder && lies_along_z(rotation))) {
        const double radius = std::max(*obstacle.radius, obstacle.high_radius.value_or(0));
        return {geometry::Sphere{Vec3{0}, radius}, Mat3{1}, center};
    }
    const std::vector<Vec3> corners = obstacle.shape == ObstacleShape::convex
                                          ? obstacle.points
                                          : triangles_of(obstacle, slanted_sides).vertices;
    double reach = 0;
    for (const Vec3& corner : corners) reach = std::max(reach, length(Vec2(rotation * corner)));
    const double depth = half_depth.value_or(2 * reach);
    if (obstacle.shape == ObstacleShape::box && rotation[2] == Vec3{0, 0, 1}) {
        const Vec3 half{Vec2(*obstacle.size) / 2.0, depth};
        return {geometry::Box{-half, half}, rotation, center};
    }
    return {prism_under(corners, rotation, depth), Mat3{1}, center};
}

}  // namespace carom
