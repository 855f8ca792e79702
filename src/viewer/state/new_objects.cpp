#include "viewer/state/new_objects.hpp"

#include <array>
#include <cmath>

#include "base/translation.hpp"
#include "camera/orbit_camera.hpp"
#include "geometry/mesh.hpp"
#include "io/mesh_file.hpp"
#include "viewer/state/object_edits.hpp"
#include "viewer/state/slider_scale.hpp"

namespace carom {
namespace {

Obstacle new_wedge(double half) {
    Obstacle wedge{.shape = ObstacleShape::convex};
    for (const double z : {-half, half}) {
        wedge.points.insert(wedge.points.end(),
                            {{-half, -half / 3, z}, {half, -half / 3, z}, {0, half * 2 / 3, z}});
    }
    return wedge;
}

Obstacle new_obstacle(NewObject kind, const Session& session) {
    const Snapshot& now = session.frame()->snapshot;
    const Space space(now);
    const double half = space.narrowest_side() / 5;
    const double second = session.scene().view.speed;
    const auto round_one = [&](double low, std::optional<double> high, double length, bool hollow) {
        Obstacle made{.shape = ObstacleShape::cylinder,
                      .radius = low,
                      .high_radius = high,
                      .length = length,
                      .hollow = hollow};
        const Vec3 up = up_direction(session.scene().view, now.physics.gravity);
        if (up.y == 0) made.rotation = {cross(Vec3{0, 1, 0}, up) + 0.0, 90};
        return made;
    };
    switch (kind) {
        case NewObject::ball:
            return {.shape = ObstacleShape::sphere, .radius = half * 0.6};
        case NewObject::wedge:
            return new_wedge(half);
        case NewObject::cylinder:
            return round_one(half / 2, std::nullopt, 2 * half, false);
        case NewObject::cone:
            return round_one(half, 0, 1.5 * half, false);
        case NewObject::shell:
            return {.shape = ObstacleShape::sphere, .radius = 1.5 * half, .hollow = true};
        case NewObject::funnel: {
            const double neck = std::clamp(4 * new_sphere(session, {}).radius, half / 2, half);
            return round_one(neck, 2 * half, 2 * half, true);
        }
        case NewObject::drum: {
            Obstacle drum = round_one(2 * half, std::nullopt, space.size.z, true);
            drum.rotation = {{1, 0, 0}, 90};
            drum.spin = {0, 0, rounded_to(2, 1 / second)};
            return drum;
        }
        case NewObject::belt:
            return {.size = Vec3{3, 0.25, 2} * half, .belt = {rounded_to(2, half / second), 0, 0}};
        case NewObject::gate:
            return {.size = Vec3{2, 0.2, 2} * half, .removed_at = now.time + 5 * second};
        default:
            return {.size = Vec3{2, 0.4, 2} * half};
    }
}

/// A cube that holds a few spheres, within the box.
Region new_region(const Session& session, Vec3 center) {
    const Space space(session.frame()->snapshot);
    const double side = std::max(space.narrowest_side() / 5, 4 * new_sphere(session, {}).radius);
    const Vec3 half = min(Vec3{side}, space.size) / 2.0;
    const Vec3 middle = min(max(center, space.low + half), space.high() - half);
    return {middle - half, middle + half};
}

Inlet new_inlet(const Session& session, Vec3 center) {
    const Frame& frame = *session.frame();
    const Particle model = new_sphere(session, center);
    const double second = session.scene().view.speed;
    Inlet inlet{.region = new_region(session, center),
                .rate = rounded_to(2, 10 / second),
                .radius = {model.radius, model.radius},
                .mass = model.mass,
                .type = model.type};
    if (model.material > 0) inlet.material = frame.snapshot.materials[model.material - 1].name;
    // Without gravity, spheres at rest would block it.
    if (frame.snapshot.physics.gravity == Vec3{0}) {
        const double theirs = frame.measurements.temperature.value_or(0);
        inlet.temperature = rounded_to(
            2, theirs > 0 ? theirs : model.mass * std::pow(4 * model.radius / second, 2));
    }
    return inlet;
}

Sensor new_sensor(const Session& session, Vec3 center) {
    Sensor sensor{.region = new_region(session, center)};
    const std::vector<Sensor>& others = session.scene().sensors;
    for (std::size_t number = others.size() + 1; sensor.name.empty(); ++number) {
        const std::string name = tr("sensor {}", number);
        if (std::ranges::count(others, name, &Sensor::name) == 0) sensor.name = name;
    }
    return sensor;
}

bool append_entry(Session& session, std::string_view section, Scene model) {
    const SceneEntry added{section, find_section(section)->entries(session.scene())};
    if (!session.editor.set_entry(added, std::move(model))) return false;
    session.selection.select(added);
    return true;
}

}  // namespace

std::span<const NewObjectEntry> new_object_entries() {
    using enum NewObject;
    static constexpr auto entries = std::to_array<NewObjectEntry>(
        {{block, "block", tr_later("Block"), tr_later("A solid box.")},
         {ball, "ball", tr_later("Ball"), tr_later("A solid sphere.")},
         {wedge, "wedge", tr_later("Wedge"), tr_later("A solid roof that parts a stream.")},
         {cylinder, "cylinder", tr_later("Cylinder"), tr_later("A solid pillar.")},
         {cone, "cone", tr_later("Cone"), tr_later("A solid cone.")},
         {shell, "shell", tr_later("Shell"), tr_later("A hollow sphere.")},
         {funnel, "funnel", tr_later("Funnel"), tr_later("A hollow cone, open at both ends.")},
         {drum, "drum", tr_later("Drum"), tr_later("A hollow cylinder that spins.")},
         {belt, "belt", tr_later("Belt"), tr_later("A block whose surface runs along.")},
         {gate, "gate", tr_later("Gate"), tr_later("A block that vanishes at a given time.")},
         {inlet, "inlet", tr_later("Inlet"), tr_later("A region in which new spheres appear.")},
         {outlet, "outlet", tr_later("Outlet"), tr_later("A region that takes spheres away.")},
         {sensor, "sensor", tr_later("Sensor"), tr_later("Counts the spheres in a region.")}});
    return entries;
}

void add_object(Session& session, NewObject kind, Vec3 center) {
    if (!may_edit(session)) return;
    const Snapshot& now = session.frame()->snapshot;
    if (kind == NewObject::inlet) {
        append_entry(session, "inlet", {.inlets = {new_inlet(session, center)}});
    } else if (kind == NewObject::outlet) {
        append_entry(session, "outlet", {.outlets = {{.region = new_region(session, center)}}});
    } else if (kind == NewObject::sensor) {
        append_entry(session, "sensor", {.sensors = {new_sensor(session, center)}});
    } else {
        Obstacle obstacle = new_obstacle(kind, session);
        obstacle.center = kept_inside(Space(now), center, 0);
        // Its open ends lie at the walls.
        if (kind == NewObject::drum) obstacle.center->z = Space(now).center().z;
        const bool needs_grip = kind == NewObject::drum || kind == NewObject::belt;
        if (append_entry(session, "obstacle", {.obstacles = {obstacle}}) && needs_grip &&
            now.physics.friction == 0 && now.materials.empty())
            session.notify(tr("Only friction lets it carry the spheres along, and that is 0."));
    }
}

void add_mesh(Session& session, const std::filesystem::path& file) {
    if (!may_edit(session)) return;
    Obstacle obstacle{
        .shape = ObstacleShape::mesh, .file = absolute(file), .mesh = read_mesh(file)};
    const geometry::Box bounds = geometry::index_of(obstacle.mesh)->bounds;
    const Space space(session.frame()->snapshot);
    double share = 0;  // Of the box's side, along the axis where that is greatest.
    bool is_inside = space.dimensions == 3 ||
                     (bounds.low.z <= space.center().z && bounds.high.z >= space.center().z);
    for (int axis = 0; axis < space.dimensions; ++axis) {
        const double slack = 0.01 * space.size[axis];
        share = std::max(share, (bounds.high[axis] - bounds.low[axis]) / space.size[axis]);
        is_inside = is_inside && bounds.low[axis] >= space.low[axis] - slack &&
                    bounds.high[axis] <= space.high()[axis] + slack;
    }
    const bool stays = (is_inside && share >= 0.25) || share == 0;
    if (!stays) {
        obstacle.scale = rounded_to(2, 0.7 / share);
        obstacle = with_middle_at(obstacle, space.center());
    }
    if (append_entry(session, "obstacle", {.obstacles = {obstacle}}) && !stays)
        session.notify(
            tr("{} is scaled by {} to fit the box.", file.filename().string(), obstacle.scale));
}

}  // namespace carom
