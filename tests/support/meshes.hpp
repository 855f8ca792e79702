#pragma once

#include "geometry/tessellation.hpp"
#include "support/scenes.hpp"

namespace carom::test {

[[nodiscard]] inline Obstacle mesh_obstacle(TriangleMesh mesh, Vec3 center = Vec3{0}) {
    return {.shape = ObstacleShape::mesh,
            .center = center,
            .mesh = std::make_shared<const TriangleMesh>(std::move(mesh))};
}

/// The surface `place(u, v)`, for both from 0 to 1, with two triangles in each cell.
template <class Place>
[[nodiscard]] TriangleMesh sheet(std::uint32_t columns, std::uint32_t rows, Place place) {
    TriangleMesh mesh;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const auto corner = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(place(1.0 * column / columns, 1.0 * row / rows));
            if (row == rows || column == columns) continue;
            mesh.triangles.push_back({corner, corner + 1, corner + columns + 2});
            mesh.triangles.push_back({corner, corner + columns + 2, corner + columns + 1});
        }
    }
    return mesh;
}

/// The band that a segment of radii and heights sweeps about y.
[[nodiscard]] inline TriangleMesh band(Vec2 from, Vec2 to, std::uint32_t sides,
                                       std::uint32_t rows = 1) {
    return sheet(sides, rows, [&](double u, double v) {
        const Vec2 profile = mix(from, to, v);
        const Vec2 around = portable::cos_sin(u) * profile.x;
        return Vec3{around.x, profile.y, around.y};
    });
}

[[nodiscard]] inline TriangleMesh box_mesh(Vec3 size) {
    return triangles_of({.size = size});
}

inline void append(TriangleMesh& mesh, const TriangleMesh& more, Vec3 shift = Vec3{0}) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3& vertex : more.vertices) mesh.vertices.push_back(vertex + shift);
    for (const auto& [a, b, c] : more.triangles)
        mesh.triangles.push_back({first + a, first + b, first + c});
}

/// The same surface as a careless program saves it. Each triangle has corners of its own, a little
/// off; some are flipped, some are there twice, some have a corner on a neighbour's side, and some
/// have no area.
[[nodiscard]] inline TriangleMesh untidy(const TriangleMesh& clean) {
    Random random(1, Random::places, 99);
    TriangleMesh mesh;
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        const double noise = 3e-8 * distance(a, b);
        append(mesh, {{a + random.direction(3) * noise, b, c}, {{0, 1, 2}}});
    };
    for (std::size_t i = 0; i < clean.triangles.size(); ++i) {
        const Vec3 a = clean.vertices[clean.triangles[i][0]];
        const Vec3 b = clean.vertices[clean.triangles[i][i % 3 == 0 ? 2 : 1]];
        const Vec3 c = clean.vertices[clean.triangles[i][i % 3 == 0 ? 1 : 2]];
        if (i % 5 == 1) {
            add(a, mix(a, b, 0.3), c);
            add(mix(a, b, 0.3), b, c);
        } else {
            add(a, b, c);
            if (i % 7 == 2) add(b, c, a);
        }
        if (i % 4 == 0) add(a, a, b);
    }
    return mesh;
}

}  // namespace carom::test
