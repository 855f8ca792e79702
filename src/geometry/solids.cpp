#include "geometry/solids.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include "model/schema.hpp"

namespace carom {
namespace {

constexpr double most_periods = 16;

/// Of a 2D obstacle as it is drawn, in box sides.
constexpr double drawn_half_depth = 0.005;

std::vector<Vec3> corners_of(const Obstacle& obstacle) {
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

PosedShape pose(const Obstacle& obstacle, const Space& space, std::optional<double> half_depth) {
    Vec3 center = obstacle.center.value_or(Vec3{0});
    space.wrap(center);
    const bool flat = space.dimensions == 2;
    if (flat) center.z = space.center().z;
    if (obstacle.shape == ObstacleShape::sphere)
        return {geometry::Sphere{Vec3{0}, *obstacle.radius}, Mat3{1}, center};

    const Mat3 rotation = mat3_cast(quaternion_of(obstacle.rotation));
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
    } catch (const Error&) {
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

}  // namespace

geometry::Box PosedShape::bounds() const {
    return geometry::bounds(standing(*this, center));
}

PosedShape posed_shape(const Obstacle& obstacle, std::size_t number, const Space& space) {
    return checked_pose(obstacle, number, space, std::nullopt);
}

std::vector<Solid> solids_of(std::span<const Obstacle> obstacles, const Space& space,
                             double reach) {
    std::vector<Solid> solids;
    for (std::uint32_t number = 0; number < obstacles.size(); ++number) {
        const PosedShape posed = checked_pose(obstacles[number], number, space,
                                              drawn_half_depth * largest_part(space.extent()));
        const geometry::Box bounds = posed.bounds();
        const Vec3 wraps{space.periodic};
        const glm::ivec3 first{wraps *
                               (floor((space.low - reach - bounds.high) / space.size) + 1.0)};
        const glm::ivec3 last{wraps *
                              (ceil((space.high() + reach - bounds.low) / space.size) - 1.0)};
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    solids.push_back(
                        {standing(posed, posed.center + Vec3(x, y, z) * space.size), number});
                }
            }
        }
    }
    return solids;
}

}  // namespace carom
