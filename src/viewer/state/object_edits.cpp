#include "viewer/state/object_edits.hpp"

#include <glm/gtc/quaternion.hpp>

#include "geometry/solids.hpp"
#include "model/motion.hpp"
#include "model/roster.hpp"
#include "render/typical_speed.hpp"
#include "viewer/state/slider_scale.hpp"
#include "viewer/state/walls.hpp"

namespace carom {
namespace {

// In seconds of playback.
constexpr double glide_seconds = 0.1;
constexpr double stroke_seconds = 2;  ///< For a dragged piston to cross the box.
constexpr double slowest_stroke_seconds = 45;
/// Of the spheres' speed. A faster piston would send a shock through the gas.
constexpr double fastest_piston = 0.5;

/// As the scene has it, but scaled by any `box.packing`.
Obstacle listed_obstacle(const Scene& scene, std::size_t place) {
    return scene.box.packing ? with_packing_applied(scene).obstacles.at(place)
                             : scene.obstacles.at(place);
}

/// The one in the run, which may have moved since the start. Null while an edit of a still one is
/// on its way.
const Obstacle* running_obstacle(const Session& session, std::size_t place) {
    const Frame& frame = *session.frame();
    const std::vector<Obstacle>& listed = session.scene().obstacles;
    const bool is_outdated =
        session.editor.has_pending_after(frame.revision) && Motion::of(listed.at(place)).is_none();
    if (is_outdated || frame.snapshot.obstacles.size() != listed.size()) return nullptr;
    return &frame.snapshot.obstacles[place];
}

}  // namespace

Obstacle obstacle_at(const Session& session, std::size_t place) {
    Obstacle obstacle = listed_obstacle(session.scene(), place);
    if (const Obstacle* running = running_obstacle(session, place)) {
        obstacle.center = running->center;
        obstacle.rotation = running->rotation;
    }
    return obstacle;
}

void set_obstacle(Session& session, std::size_t place, const Obstacle& obstacle) {
    if (!may_edit(session) || place >= session.scene().obstacles.size()) return;
    Obstacle wanted = obstacle;
    // Where its motion has taken it is no edit.
    if (const Obstacle* running = running_obstacle(session, place)) {
        const Obstacle listed = listed_obstacle(session.scene(), place);
        if (wanted.center == running->center) wanted.center = listed.center;
        if (wanted.rotation.axis == running->rotation.axis &&
            wanted.rotation.degrees == running->rotation.degrees)
            wanted.rotation = listed.rotation;
    }
    session.editor.set_entry({"obstacle", place}, {.obstacles = {wanted}});
}

bool can_stir(const Session& session, std::size_t place) {
    const Scene& scene = session.scene();
    return !scene.view.paused && scene.physics.solver != SolverChoice::exact &&
           !(scene.box.packing && scene.imported) &&
           !Motion::of(scene.obstacles.at(place)).acts_after(session.frame()->snapshot.time);
}

void stir(Session& session, std::size_t place, Vec3 center) {
    if (!may_edit(session) || place >= session.scene().obstacles.size()) return;
    std::vector<Command> commands;
    if (session.scene().box.packing) commands.emplace_back(SetKey{"box.packing", {}});
    commands.emplace_back(GlideObstacle{place, center, glide_seconds * session.scene().view.speed});
    session.editor.apply(std::move(commands));
}

Vec3 own_middle(const Obstacle& obstacle) {
    if (obstacle.mesh) {
        const auto [low, high] = geometry::index_of(obstacle.mesh)->bounds;
        return (low + high) / 2.0;
    }
    Vec3 middle{0};
    for (const Vec3 point : obstacle.points)
        middle += point / static_cast<double>(obstacle.points.size());
    return middle;
}

Vec3 middle_of(const Obstacle& obstacle) {
    return obstacle.center.value_or(Vec3{0}) +
           quaternion_of(obstacle.rotation) * (obstacle.scale * own_middle(obstacle));
}

Obstacle with_middle_at(Obstacle obstacle, Vec3 middle) {
    obstacle.center.reset();
    obstacle.center = middle - middle_of(obstacle);
    return obstacle;
}

Obstacle centered(Obstacle obstacle) {
    const Vec3 middle = obstacle.mesh ? Vec3{0} : own_middle(obstacle);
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
    // A drum keeps spinning about its own axis, and a belt running along itself.
    const Quat further = quaternion_of({axis, degrees});
    obstacle.spin = further * obstacle.spin;
    obstacle.belt = further * obstacle.belt;
    return obstacle;
}

Scene zone_at(const Session& session, SceneEntry entry) {
    std::optional<Scene> scaled;
    if (session.scene().box.packing) scaled = with_packing_applied(session.scene());
    const Scene& scene = scaled ? *scaled : session.scene();
    if (entry.section == "sensor") return {.sensors = {scene.sensors.at(entry.index)}};
    if (entry.section == "inlet") return {.inlets = {scene.inlets.at(entry.index)}};
    return {.outlets = {scene.outlets.at(entry.index)}};
}

Region& region_in(Scene& zone) {
    if (!zone.sensors.empty()) return zone.sensors.front().region;
    return zone.inlets.empty() ? zone.outlets.at(0).region : zone.inlets.front().region;
}

void push_piston(Session& session, double width) {
    if (!may_edit(session)) return;
    const Scene& scene = session.scene();
    const Snapshot& now = session.frame()->snapshot;
    const double crossing = now.box.size.x / scene.view.speed;
    // A lesson's own speed may be what keeps its gas in balance, so only a crawl is changed.
    if (crossing / scene.box.wall_speed > slowest_stroke_seconds) {
        double speed = crossing / stroke_seconds;
        if (const double theirs = typical_speed(now); theirs > 0)
            speed = std::min(speed, fastest_piston * theirs);
        if (speed > scene.box.wall_speed)
            session.editor.set("box.wall_speed", {rounded_to(2, speed)});
    }
    session.editor.view().piston = true;
    Vec3 goal = goal_of_walls(session);
    goal.x = width;
    move_walls(session, goal);
}

}  // namespace carom
