#include "geometry/solids.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "geometry/flat_shapes.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr double most_periods = 16;

/// Of a 2D obstacle as it is drawn, in box sides.
constexpr double drawn_half_depth = 0.005;

PosedShape shape_in_space(const Obstacle& obstacle, const Mat3& rotation, Vec3 center) {
    if (obstacle.shape == ObstacleShape::mesh) return {mesh_of(obstacle), rotation, center};
    if (obstacle.shape == ObstacleShape::sphere) {
        if (obstacle.hollow) return {geometry::HollowSphere{*obstacle.radius}, Mat3{1}, center};
        return {geometry::Sphere{Vec3{0}, *obstacle.radius}, Mat3{1}, center};
    }
    if (obstacle.shape == ObstacleShape::cylinder) {
        if (obstacle.hollow) return {geometry::Tube{cylinder_of(obstacle)}, rotation, center};
        return {cylinder_of(obstacle), rotation, center};
    }
    if (obstacle.shape == ObstacleShape::box)
        return {geometry::Box{-*obstacle.size / 2.0, *obstacle.size / 2.0}, rotation, center};
    return {geometry::Hull(obstacle.points), rotation, center};
}

PosedShape pose(const Obstacle& obstacle, const Space& space, std::optional<double> half_depth) {
    Vec3 center = obstacle.center.value_or(Vec3{0});
    space.wrap(center);
    const Mat3 rotation = mat3_cast(quaternion_of(obstacle.rotation));
    if (space.dimensions == 3) return shape_in_space(obstacle, rotation, center);

    const Vec3 in_plane{center.x, center.y, space.center().z};
    if (obstacle.hollow || obstacle.shape == ObstacleShape::mesh)
        return section_shape(obstacle, rotation, in_plane, in_plane.z - center.z);
    return shadow_shape(obstacle, rotation, in_plane, half_depth);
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
    auto hit = cast(posed.to_own(ray), posed.shape);
    if (hit) hit->normal = posed.rotation * hit->normal;
    return hit;
}

geometry::Cylinder cylinder_of(const Obstacle& obstacle) {
    return {*obstacle.radius, obstacle.high_radius.value_or(*obstacle.radius),
            *obstacle.length / 2};
}

geometry::Mesh mesh_of(const Obstacle& obstacle) {
    return {geometry::index_of(obstacle.mesh), obstacle.scale, is_solid(obstacle)};
}

bool is_solid(const Obstacle& obstacle) {
    return !obstacle.hollow &&
           (obstacle.shape != ObstacleShape::mesh || geometry::index_of(obstacle.mesh)->is_closed);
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
