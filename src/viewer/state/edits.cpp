#include "viewer/state/edits.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "base/translation.hpp"
#include "geometry/solids.hpp"

namespace carom {
namespace {

/// Says why, if nothing can be edited.
bool may_edit(Session& session) {
    if (session.plays_a_file())
        session.notify(tr("A file plays as it is. Press Simulate from here first."), true);
    return session.can_edit();
}

void edit_spheres(Session& session, Command command) {
    if (may_edit(session)) session.editor.apply({std::move(command)});
}

Obstacle obstacle_of(NewObstacle kind, const Space& space) {
    const double half = space.narrowest_side() / 5;
    if (kind == NewObstacle::ball) return {.shape = ObstacleShape::sphere, .radius = half * 0.6};
    if (kind == NewObstacle::block) return {.size = Vec3{2, 0.4, 2} * half};
    Obstacle wedge{.shape = ObstacleShape::convex};
    for (const double z : {-half, half}) {
        wedge.points.insert(wedge.points.end(),
                            {{-half, -half / 3, z}, {half, -half / 3, z}, {0, half * 2 / 3, z}});
    }
    return wedge;
}

}  // namespace

Vec3 kept_inside(const Space& space, Vec3 position, double radius) {
    for (int axis = 0; axis < 3; ++axis) {
        const double margin = space.has_walls(axis) ? radius : 0;
        const double reach = std::max(0.0, space.extent()[axis] / 2 - margin);
        const double middle = space.center()[axis];
        position[axis] = std::clamp(position[axis], middle - reach, middle + reach);
    }
    return position;
}

Particle new_sphere(const Session& session, Vec3 position) {
    const Snapshot& now = session.frame()->snapshot;
    const Space space(now);
    const Particle* model = session.selection.sphere();
    if (!model && !now.spheres.empty()) model = &now.spheres.back();
    Particle sphere{.radius = space.narrowest_side() / 20};
    if (model) {
        sphere = {.radius = model->radius,
                  .mass = model->mass,
                  .type = model->type,
                  .material = model->material};
    }
    sphere.position = kept_inside(space, position, sphere.radius);
    return sphere;
}

void add_sphere(Session& session, const Particle& sphere) {
    edit_spheres(session, AddSpheres{{sphere}});
}

void update_sphere(Session& session, const SphereUpdate& update) {
    edit_spheres(session, UpdateSpheres{{update}});
}

void scale_temperature(Session& session, double factor) {
    if (!may_edit(session)) return;
    if (session.frame()->measurements.kinetic_energy == 0) {
        session.notify(tr("Nothing moves, so there is no heat to scale. Throw a sphere first."));
        return;
    }
    edit_spheres(session, ScaleTemperature{factor});
}

void reverse_motion(Session& session) {
    edit_spheres(session, ReverseMotion{});
}

void add_obstacle(Session& session, NewObstacle kind, Vec3 center) {
    if (!may_edit(session)) return;
    const Space space(session.frame()->snapshot);
    Obstacle obstacle = obstacle_of(kind, space);
    obstacle.center = kept_inside(space, center, 0);
    const SceneEntry added{"obstacle", session.scene().obstacles.size()};
    if (session.editor.set_entry(added, {.obstacles = {obstacle}})) session.selection.select(added);
}

Obstacle obstacle_at(const Session& session, std::size_t place) {
    const std::vector<Obstacle>& running = session.frame()->snapshot.obstacles;
    const bool scaled = session.scene().box.packing && place < running.size();
    return (scaled ? running : session.scene().obstacles).at(place);
}

void set_obstacle(Session& session, std::size_t place, const Obstacle& obstacle) {
    if (!may_edit(session) || place >= session.scene().obstacles.size()) return;
    session.editor.set_entry({"obstacle", place}, {.obstacles = {obstacle}});
}

Obstacle centered(Obstacle obstacle) {
    Vec3 middle{0};
    for (const Vec3 point : obstacle.points)
        middle += point / static_cast<double>(obstacle.points.size());
    for (Vec3& point : obstacle.points) point -= middle;
    obstacle.center = obstacle.center.value_or(Vec3{0}) + quaternion_of(obstacle.rotation) * middle;
    return obstacle;
}

Obstacle turned(Obstacle obstacle, Vec3 axis, double degrees) {
    Turn& turn = obstacle.rotation;
    // Turns about one axis add up as round numbers.
    if (turn.degrees == 0) turn.axis = axis;
    if (turn.axis == axis) {
        turn.degrees = std::remainder(turn.degrees + degrees, 360);
    } else {
        const Quat both = quaternion_of({axis, degrees}) * quaternion_of(turn);
        turn = {normalize(glm::axis(both)), std::remainder(glm::degrees(angle(both)), 360)};
    }
    return obstacle;
}

void add_sensor(Session& session) {
    if (!may_edit(session)) return;
    const Space space(session.frame()->snapshot);
    Sensor sensor{.region = {space.low, space.low + space.size * Vec3{0.5, 1, 1}}};
    const std::vector<Sensor>& others = session.scene().sensors;
    for (std::size_t number = others.size() + 1; sensor.name.empty(); ++number) {
        const std::string name = fmt::format("sensor{}", number);
        if (std::ranges::count(others, name, &Sensor::name) == 0) sensor.name = name;
    }
    const SceneEntry added{"sensor", others.size()};
    if (session.editor.set_entry(added, {.sensors = {sensor}})) session.selection.select(added);
}

Sensor sensor_at(const Session& session, std::size_t place) {
    const std::vector<Sensor>& running = session.frame()->snapshot.sensors;
    const bool scaled = session.scene().box.packing && place < running.size();
    return (scaled ? running : session.scene().sensors).at(place);
}

void set_sensor(Session& session, std::size_t place, const Sensor& sensor) {
    if (!may_edit(session) || place >= session.scene().sensors.size()) return;
    session.editor.set_entry({"sensor", place}, {.sensors = {sensor}});
}

void delete_selected(Session& session) {
    if (!may_edit(session)) return;
    if (const Particle* sphere = session.selection.sphere()) {
        edit_spheres(session, RemoveSpheres{{sphere->id}});
    } else if (const auto entry = session.selection.entry()) {
        session.editor.apply({RemoveEntry{std::string(entry->section), entry->index}});
    }
    session.selection.clear();
}

}  // namespace carom
