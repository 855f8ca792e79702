#include "geometry/tessellation.hpp"

namespace carom {
namespace {

/// Turns a profile of radii and heights, from the bottom up, about y.
TriangleMesh revolved(std::span<const Vec2> profile, std::uint32_t sides) {
    TriangleMesh mesh;
    std::vector<std::uint32_t> rings;
    for (const Vec2& point : profile) {
        rings.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        for (std::uint32_t side = 0; side < (point.x > 0 ? sides : 1); ++side) {
            const Vec2 around = portable::cos_sin(static_cast<double>(side) / sides) * point.x;
            mesh.vertices.emplace_back(around.x, point.y, around.y);
        }
    }
    const auto corner = [&](std::size_t ring, std::uint32_t side) {
        return rings[ring] + (profile[ring].x > 0 ? side % sides : 0);
    };
    for (std::size_t high = 1; high < profile.size(); ++high) {
        const std::size_t low = high - 1;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const std::uint32_t next = side + 1;
            if (profile[low].x > 0)
                mesh.triangles.push_back(
                    {corner(low, side), corner(high, side), corner(low, next)});
            if (profile[high].x > 0) {
                mesh.triangles.push_back(
                    {corner(high, side), corner(high, next), corner(low, next)});
            }
        }
    }
    return mesh;
}

std::vector<Vec2> profile_of(const Obstacle& obstacle, std::uint32_t sides) {
    std::vector<Vec2> profile;
    if (obstacle.shape == ObstacleShape::sphere) {
        const std::uint32_t bands = sides / 2;
        for (std::uint32_t ring = 0; ring <= bands; ++ring) {
            const Vec2 up = portable::cos_sin(ring / (2.0 * bands)) * *obstacle.radius;
            profile.emplace_back(up.y, -up.x);
        }
        return profile;
    }
    const auto [low_radius, high_radius, half] = cylinder_of(obstacle);
    if (obstacle.hollow) return {{low_radius, -half}, {high_radius, half}};
    return {{0, -half}, {low_radius, -half}, {high_radius, half}, {0, half}};
}

}  // namespace

TriangleMesh triangles_of(const Obstacle& obstacle, std::uint32_t sides) {
    if (obstacle.shape == ObstacleShape::sphere || obstacle.shape == ObstacleShape::cylinder)
        return revolved(profile_of(obstacle, sides), sides);
    if (obstacle.shape == ObstacleShape::mesh) {
        TriangleMesh mesh = *obstacle.mesh;
        for (Vec3& vertex : mesh.vertices) vertex *= obstacle.scale;
        return mesh;
    }
    const bool is_box = obstacle.shape == ObstacleShape::box;
    const geometry::Hull hull = is_box ? geometry::Hull(geometry::Box{Vec3{-0.5}, Vec3{0.5}})
                                       : geometry::Hull(obstacle.points);
    TriangleMesh mesh{hull.corners()};
    for (Vec3& vertex : mesh.vertices) vertex *= is_box ? *obstacle.size : Vec3{1};
    for (const geometry::Hull::Face& face : hull.faces()) {
        const std::vector<std::uint32_t> corners(face.corners.begin(), face.corners.end());
        for (std::size_t i = 2; i < corners.size(); ++i)
            mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    }
    return mesh;
}

}  // namespace carom
