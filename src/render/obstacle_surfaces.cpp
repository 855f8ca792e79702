#include "render/obstacle_surfaces.hpp"

#include <glm/gtc/quaternion.hpp>
#include <tuple>
#include <utility>

#include "geometry/tessellation.hpp"
#include "model/fixtures.hpp"
#include "model/motion.hpp"

namespace carom {
namespace {

// In box sides.
constexpr double tile_height = 0.005;  ///< Of a 2D obstacle over the discs' plane, as for hulls.
constexpr double shell_half_width = 0.004;
constexpr double belt_stripe_pitch = 1.0 / 14;

auto form_keys(const Obstacle& o) {
    return std::tie(o.shape, o.size, o.radius, o.high_radius, o.length, o.points, o.mesh, o.hollow);
}

auto pose_keys(const Obstacle& o) {
    return std::tie(o.center, o.rotation.axis, o.rotation.degrees, o.scale);
}

Mat3 pose_matrix(const Obstacle& obstacle) {
    return mat3_cast(quaternion_of(obstacle.rotation)) * (obstacle.mesh ? obstacle.scale : 1.0);
}

DrawnSurface flat_surface(TriangleMesh triangles, std::vector<Segment> outline, const Region& room,
                          Vec3 origin) {
    return {.mesh = std::make_shared<const TriangleMesh>(std::move(triangles)),
            .room = room,
            .outline = std::move(outline),
            .has_edges = false,
            .origin = origin};
}

/// A shell in 2D has no width, so it is given a little.
DrawnSurface ribbon_along(std::span<const Segment> section, double half_width, const Region& room,
                          Vec3 origin) {
    TriangleMesh ribbon;
    std::vector<Segment> sides;
    for (const auto& [from, to] : section) {
        if (from == to) continue;
        const Vec3 along = normalize(to - from) * half_width;
        const Vec3 aside{-along.y, along.x, 0};
        // The ends reach a little farther, and so close the joints.
        const Vec3 start = from - along / 4.0;
        const Vec3 end = to + along / 4.0;
        const auto first = static_cast<std::uint32_t>(ribbon.vertices.size());
        ribbon.vertices.insert(ribbon.vertices.end(),
                               {start - aside, start + aside, end - aside, end + aside});
        ribbon.triangles.push_back({first, first + 1, first + 2});
        ribbon.triangles.push_back({first + 2, first + 1, first + 3});
        sides.insert(sides.end(), {{from - aside, to - aside}, {from + aside, to + aside}});
    }
    return flat_surface(std::move(ribbon), std::move(sides), room, origin);
}

/// The outline of a convex solid's shadow, which `posed` holds as a ball or a prism.
std::vector<Segment> shadow_outline(const PosedShape& posed) {
    Obstacle prism;
    if (const auto* ball = std::get_if<geometry::Sphere>(&posed.shape))
        prism = {.shape = ObstacleShape::cylinder, .radius = ball->radius, .length = ball->radius};
    if (const auto* box = std::get_if<geometry::Box>(&posed.shape))
        prism = {.size = box->high - box->low};
    if (const auto* hull = std::get_if<geometry::Hull>(&posed.shape))
        prism = {.shape = ObstacleShape::convex, .points = hull->corners()};
    const Mat3 y_to_z{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    return section_of(triangles_of(prism), prism.length ? y_to_z : posed.rotation, posed.center, 2,
                      posed.center.z);
}

DrawnSurface tile_of(const Obstacle& obstacle, const TriangleMesh& mesh, const PosedShape& posed,
                     const Region& room, const DrawContext& context) {
    const Vec3 center{Vec2(posed.center), obstacle.center.value_or(Vec3{0}).z};
    std::vector<Segment> outline =
        obstacle.hollow || obstacle.mesh
            ? section_of(mesh, pose_matrix(obstacle), center, 2, posed.center.z)
            : shadow_outline(posed);
    for (Segment& segment : outline)
        segment[0].z = segment[1].z = posed.center.z + tile_height * context.unit();
    if (!is_solid(obstacle))
        return ribbon_along(outline, shell_half_width * context.unit(), room, posed.center);
    TriangleMesh inside = filled(outline, 2);
    return flat_surface(std::move(inside), std::move(outline), room, posed.center);
}

/// Adds the lines, and for a solid the faces, where the sides of its room slice a surface.
void add_caps(const DrawnSurface& whole, const Region& bounds, bool is_solid, double unit,
              std::vector<DrawnSurface>& surfaces) {
    const Region room{whole.room.low - 1e-5 * unit, whole.room.high + 1e-5 * unit};
    for (int axis = 0; axis < 3; ++axis) {
        for (const double level : {whole.room.low[axis], whole.room.high[axis]}) {
            if (level <= bounds.low[axis] || level >= bounds.high[axis]) continue;
            std::vector<Segment> outline =
                section_of(*whole.mesh, whole.pose, whole.shift, axis, level);
            TriangleMesh cap = is_solid ? filled(outline, axis) : TriangleMesh{};
            surfaces.push_back(
                flat_surface(std::move(cap), std::move(outline), room, whole.origin));
        }
    }
}

DrawnSurface::Stripes stripes_of(const Obstacle& obstacle, double time, double unit) {
    DrawnSurface::Stripes stripes;
    if (obstacle.spin != Vec3{0}) {
        // Any direction that is fixed in the obstacle will do, so long as no spin lies along it.
        const Vec3 fixed = quaternion_of(obstacle.rotation) * Vec3{0.7421, 0.3187, 0.5897};
        stripes.spoke_a = normalize(cross(obstacle.spin, fixed));
        stripes.spoke_b = cross(normalize(obstacle.spin), stripes.spoke_a);
    }
    if (obstacle.belt != Vec3{0}) {
        stripes.belt = normalize(obstacle.belt) / (belt_stripe_pitch * unit);
        stripes.belt_phase =
            std::fmod(dot(stripes.belt, obstacle.belt) * Motion::of(obstacle).clock_at(time), 1);
    }
    return stripes;
}

}  // namespace

void ObstacleSurfaces::renew(std::size_t place, const Snapshot& snapshot, bool has_new_room,
                             const DrawContext& context) {
    const Obstacle& obstacle = snapshot.obstacles[place];
    Entry& entry = entries_[place];
    const bool has_new_form = !entry.mesh || form_keys(obstacle) != form_keys(entry.obstacle);
    if (!has_new_form && !has_new_room && pose_keys(obstacle) == pose_keys(entry.obstacle)) return;
    entry.obstacle = obstacle;
    if (has_new_form) {
        // Rows of pegs share their triangles.
        const Entry& last = entries_[place > 0 ? place - 1 : 0];
        const bool is_like_last =
            place > 0 && last.mesh && form_keys(last.obstacle) == form_keys(obstacle);
        entry.mesh = is_like_last ? last.mesh : obstacle.mesh;
        if (!entry.mesh) entry.mesh = std::make_shared<const TriangleMesh>(triangles_of(obstacle));
        entry.is_vessel = is_vessel(obstacle);
    }

    entry.surfaces.clear();
    for (const PosedCopy& copy : copies_of({&obstacle, 1}, Space(snapshot))) {
        const auto [low, high] = copy.posed.bounds();
        const Region room = room_for({low, high}, context);
        if (context.box.dimensions == 2) {
            entry.surfaces.push_back(tile_of(obstacle, *entry.mesh, copy.posed, room, context));
            continue;
        }
        DrawnSurface whole{.mesh = entry.mesh,
                           .pose = pose_matrix(obstacle),
                           .shift = copy.posed.center,
                           .room = room,
                           .origin = copy.posed.center};
        if (obstacle.shape == ObstacleShape::sphere)
            whole.curvature = DrawnSurface::Curvature::sphere;
        if (obstacle.shape == ObstacleShape::cylinder) {
            const auto [low_radius, high_radius, half_length] = cylinder_of(obstacle);
            whole.curvature = DrawnSurface::Curvature::cone;
            whole.taper = (low_radius - high_radius) / (2 * half_length);
        }
        add_caps(whole, {low, high}, is_solid(obstacle), context.unit(), entry.surfaces);
        entry.surfaces.push_back(std::move(whole));
    }
}

std::vector<DrawnSurface> ObstacleSurfaces::gather(const Snapshot& snapshot, const View& view,
                                                   std::optional<std::size_t> selected,
                                                   const DrawContext& context) {
    const bool has_new_room = !context.has_room_of(std::exchange(made_for_, context));
    const std::vector<Rgba> colors = obstacle_colors(snapshot, selected, context.palette);
    entries_.resize(snapshot.obstacles.size());
    std::vector<DrawnSurface> surfaces;
    for (std::size_t place = 0; place < entries_.size(); ++place) {
        const Obstacle& obstacle = snapshot.obstacles[place];
        if (!is_drawn_as_surface(obstacle) || is_gone(obstacle, snapshot.time)) {
            entries_[place] = {};
            continue;
        }
        renew(place, snapshot, has_new_room, context);
        const bool is_vessel = entries_[place].is_vessel;
        for (DrawnSurface surface : entries_[place].surfaces) {
            surface.color = colors[place];
            surface.opacity = opacity_of(is_vessel, view, context.box.dimensions);
            surface.is_glass = is_vessel && context.box.dimensions == 3;
            surface.is_selected = place == selected;
            surface.precedence = precedence_of(place);
            surface.stripes = stripes_of(obstacle, snapshot.time, context.unit());
            surfaces.push_back(std::move(surface));
        }
    }
    return surfaces;
}

}  // namespace carom
