#include "geometry/solids.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include "geometry/tessellation.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr double most_periods = 16;

/// Of a 2D obstacle as it is drawn, in box sides.
constexpr double drawn_half_depth = 0.005;

/// Of a circle that a 2D scene sees at a slant.
constexpr std::uint32_t slanted_sides = 256;

/// Thrown for a shell or a mesh that the discs' plane does not cut.
struct NoSection {
    double middle;  // Along z, from its centre.
};

std::vector<Vec3> corners_of(const Obstacle& obstacle) {
    if (obstacle.shape == ObstacleShape::cylinder)
        return triangles_of(obstacle, slanted_sides).vertices;
    if (obstacle.shape == ObstacleShape::convex) return obstacle.points;
    std::vector<Vec3> corners = geometry::Hull(geometry::Box{Vec3{-0.5}, Vec3{0.5}}).corners();
    for (Vec3& corner : corners) corner *= *obstacle.size;
    return corners;
}

geometry::Hull prism_under(std::span<const Vec3> points, const Mat3& rotation, double half_depth) {
    std::vector<Vec3> corners;
    for (const Vec3& point : points) {
        corners.emplace_back(Vec2(rotation * point), half_depth);
        corners.emplace_back(Vec2(rotation * point), -half_depth);
    }
    return geometry::Hull(corners);
}

geometry::Mesh mesh_of(const Obstacle& obstacle) {
    const auto index = geometry::index_of(obstacle.mesh);
    return {index, obstacle.scale, index->is_closed && !obstacle.hollow};
}

bool lies_along_z(const Mat3& rotation) {
    return length(Vec2(rotation[1])) < 1e-12;
}

/// What the plane at `height` over its centre cuts from a shell or a mesh.
PosedShape section(const Obstacle& obstacle, const Mat3& rotation, Vec3 center, double height) {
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
    const std::vector<geometry::Segment> segments = section_of(mesh, rotation, height);
    if (!segments.empty()) return {walls_on(segments, mesh), Mat3{1}, center};
    const geometry::Box bounds = geometry::bounds(geometry::Form{mesh}, rotation);
    throw NoSection{(bounds.low.z + bounds.high.z) / 2};
}

PosedShape pose(const Obstacle& obstacle, const Space& space, std::optional<double> half_depth) {
    Vec3 center = obstacle.center.value_or(Vec3{0});
    space.wrap(center);
    const bool flat = space.dimensions == 2;
    const double height = space.center().z - center.z;
    if (flat) center.z = space.center().z;
    const Mat3 rotation = mat3_cast(quaternion_of(obstacle.rotation));
    if (flat && (obstacle.hollow || obstacle.shape == ObstacleShape::mesh))
        return section(obstacle, rotation, center, height);
    if (obstacle.shape == ObstacleShape::mesh) return {mesh_of(obstacle), rotation, center};
    if (obstacle.shape == ObstacleShape::sphere) {
        if (obstacle.hollow) return {geometry::HollowSphere{*obstacle.radius}, Mat3{1}, center};
        return {geometry::Sphere{Vec3{0}, *obstacle.radius}, Mat3{1}, center};
    }
    if (obstacle.shape == ObstacleShape::cylinder) {
        const geometry::Cylinder cylinder = cylinder_of(obstacle);
        if (obstacle.hollow) return {geometry::Tube{cylinder}, rotation, center};
        if (!flat) return {cylinder, rotation, center};
        if (lies_along_z(rotation)) {
            const double radius = std::max(cylinder.low_radius, cylinder.high_radius);
            return {geometry::Sphere{Vec3{0}, radius}, Mat3{1}, center};
        }
    }

    const std::vector<Vec3> corners = corners_of(obstacle);
    double reach = 0;
    for (const Vec3& corner : corners) reach = std::max(reach, length(Vec2(rotation * corner)));
    const double depth = half_depth.value_or(2 * reach);
    if (obstacle.shape == ObstacleShape::box && (!flat || rotation[2] == Vec3{0, 0, 1})) {
        Vec3 half = *obstacle.size / 2.0;
        if (flat) half.z = depth;
        return {geometry::Box{-half, half}, rotation, center};
    }
    if (flat) return {prism_under(corners, rotation, depth), Mat3{1}, center};
    return {geometry::Hull(corners), rotation, center};
}

PosedShape checked_pose(const Obstacle& obstacle, std::size_t number, const Space& space,
                        std::optional<double> half_depth) {
    const std::string name = fmt::format("obstacle.{}", number);
    PosedShape posed;
    try {
        posed = pose(obstacle, space, half_depth);
    } catch (const NoSection& miss) {
        throw KeyError(name + ".center",
                       fmt::format("in 2D a shell or a mesh acts by its section in the discs' "
                                   "plane, z = {:g}, and {} has none; set its center's z to {:g}",
                                   space.center().z, name, space.center().z - miss.middle));
    } catch (const Error& error) {
        if (obstacle.shape == ObstacleShape::mesh) {
            throw KeyError(name + ".file",
                           fmt::format("the mesh of {} cannot be used, as {}", name, error.what()));
        }
        throw KeyError(
            name + ".points",
            fmt::format("{} is flat; give it {}, or make it a thin box", name,
                        space.dimensions == 3 ? "four points that are not in one plane"
                                              : "three points whose x and y are not on one line"));
    }
    const geometry::Box bounds = posed.bounds();
    for (int axis = 0; axis < 3; ++axis) {
        const double limit = most_periods * space.size[axis];
        if (!space.periodic[axis] || std::max(bounds.high[axis] - space.low[axis],
                                              space.high()[axis] - bounds.low[axis]) <= limit)
            continue;
        throw KeyError(name, fmt::format("{} reaches more than {} boxes along {}, which is "
                                         "periodic; one box is enough, as it repeats",
                                         name, most_periods, "xyz"[axis]));
    }
    return posed;
}

geometry::Shape standing(const PosedShape& posed, Vec3 center) {
    if (const auto* sphere = std::get_if<geometry::Sphere>(&posed.shape))
        return geometry::Sphere{center, sphere->radius};
    const auto* box = std::get_if<geometry::Box>(&posed.shape);
    return (box ? geometry::Hull(*box) : std::get<geometry::Hull>(posed.shape))
        .placed(quat_cast(posed.rotation), center);
}

/// Calls `visit(center)` for each copy across periodic sides that comes within `reach` of the box.
template <class Visit>
void visit_copies(const PosedShape& posed, const Space& space, double reach, Visit visit) {
    const geometry::Box bounds = posed.bounds();
    const Vec3 wraps{space.periodic};
    const glm::ivec3 first{wraps * (floor((space.low - reach - bounds.high) / space.size) + 1.0)};
    const glm::ivec3 last{wraps * (ceil((space.high() + reach - bounds.low) / space.size) - 1.0)};
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x)
                visit(posed.center + Vec3(x, y, z) * space.size);
        }
    }
}

}  // namespace

geometry::Box PosedShape::bounds() const {
    if (!is_convex(shape) || std::holds_alternative<geometry::Cylinder>(shape)) {
        const geometry::Box own = geometry::bounds(shape, rotation);
        return {own.low + center, own.high + center};
    }
    return geometry::bounds(standing(*this, center));
}

std::optional<geometry::Hit> cast(const geometry::Ray& ray, const PosedShape& posed) {
    auto hit = cast({(ray.origin - posed.center) * posed.rotation, ray.direction * posed.rotation},
                    posed.shape);
    if (hit) hit->normal = posed.rotation * hit->normal;
    return hit;
}

geometry::Cylinder cylinder_of(const Obstacle& obstacle) {
    return {*obstacle.radius, obstacle.high_radius.value_or(*obstacle.radius),
            *obstacle.length / 2};
}

PosedShape posed_shape(const Obstacle& obstacle, std::size_t number, const Space& space) {
    return checked_pose(obstacle, number, space, std::nullopt);
}

std::vector<PosedCopy> copies_of(std::span<const Obstacle> obstacles, const Space& space,
                                 double reach) {
    std::vector<PosedCopy> copies;
    for (std::uint32_t number = 0; number < obstacles.size(); ++number) {
        const PosedShape posed = posed_shape(obstacles[number], number, space);
        visit_copies(posed, space, reach, [&](Vec3 center) {
            copies.push_back({{posed.shape, posed.rotation, center}, number});
        });
    }
    return copies;
}

bool is_plain_solid(const Obstacle& obstacle) {
    return !obstacle.hollow && obstacle.shape != ObstacleShape::cylinder &&
           obstacle.shape != ObstacleShape::mesh;
}

std::vector<Solid> solids_of(std::span<const Obstacle> obstacles, const Space& space,
                             double reach) {
    std::vector<Solid> solids;
    for (std::uint32_t number = 0; number < obstacles.size(); ++number) {
        if (!is_plain_solid(obstacles[number])) continue;
        const PosedShape posed = checked_pose(obstacles[number], number, space,
                                              drawn_half_depth * largest_part(space.extent()));
        visit_copies(posed, space, reach, [&](Vec3 center) {
            solids.push_back({standing(posed, center), number});
        });
    }
    return solids;
}

}  // namespace carom
