#include "sim/live_motion.hpp"

#include "base/translation.hpp"
#include "model/fixtures.hpp"
#include "model/motion.hpp"
#include "model/schema.hpp"
#include "physics/boundaries/wall.hpp"

namespace carom {
namespace {

/// What a batch of commands has done to one running obstacle.
struct ObstacleChange {
    const Obstacle* running = nullptr;
    bool is_placed = false;
    bool is_turned = false;
    bool has_new_motion = false;
    double glide = 0;  // Its duration.

    void set(std::string_view key) {
        is_placed |= key == "center";
        is_turned |= key == "rotation";
        has_new_motion |= key == "velocity" || key == "spin" || key == "belt" ||
                          key.starts_with("shake") || key.starts_with("moves_");
    }
};

void continue_obstacle(const ObstacleChange& change, const Snapshot& now, Obstacle& obstacle) {
    const Obstacle& running = *change.running;
    const Vec3 target = obstacle.center.value_or(Vec3{0});
    const bool has_own_motion = Motion::of(obstacle).acts_after(now.time);
    const bool was_moved = !Motion::of(running).is_none();
    if (!change.is_placed) obstacle.center = running.center;
    if (!change.is_turned) obstacle.rotation = running.rotation;

    const double arrival = now.time + change.glide;
    if (arrival > now.time && std::isfinite(arrival) && !has_own_motion) {
        obstacle.center = running.center.value_or(Vec3{0});
        obstacle.velocity = (target - *obstacle.center) / change.glide;
        if (now.physics.dimensions == 2) obstacle.velocity.z = 0;
        obstacle.spin = obstacle.belt = Vec3{0};
        obstacle.shake.reset();
        obstacle.moves_from.reset();
        obstacle.moves_until = arrival;
    } else if (was_moved && !change.has_new_motion && (has_own_motion || !change.is_placed)) {
        // A glide goes on, and so does a stall.
        obstacle.velocity = running.velocity;
        obstacle.spin = running.spin;
        obstacle.belt = running.belt;
        obstacle.shake = running.shake;
        obstacle.moves_from = running.moves_from;
        obstacle.moves_until = running.moves_until;
    }
}

}  // namespace

void continue_motion(const Snapshot& now, std::span<const Command> commands, Rules& rules) {
    std::vector<ObstacleChange> changes;
    changes.reserve(now.obstacles.size());
    for (const Obstacle& obstacle : now.obstacles) changes.push_back({&obstacle});
    bool has_new_shake = false;
    for (const Command& command : commands) {
        if (const auto* set = std::get_if<SetKey>(&command)) {
            has_new_shake |= set->path.starts_with("box.shake");
            if (!set->path.starts_with("obstacle.")) continue;
            const KeyRef key = KeyRef::at(set->path);
            if (key.entry() < changes.size()) changes[key.entry()].set(key.key().name);
        } else if (const auto* removal = std::get_if<RemoveEntry>(&command)) {
            if (removal->section != "obstacle") continue;
            const auto index = static_cast<std::ptrdiff_t>(removal->index);
            if (index < std::ssize(changes)) changes.erase(changes.begin() + index);
        } else if (const auto* glide = std::get_if<GlideObstacle>(&command)) {
            if (glide->index >= changes.size()) continue;
            changes[glide->index].is_placed = true;
            if (rules.physics.solver != SolverChoice::exact)
                changes[glide->index].glide = glide->duration;
        }
    }
    for (std::size_t index = 0; index < changes.size(); ++index)
        continue_obstacle(changes[index], now, rules.obstacles[index]);

    if (!has_new_shake) rules.box.shake = now.box.shake;
    // The walls swing on from where they are, and so about another middle.
    rules.box.origin =
        now.box.origin + (wall_displacement(now) - wall_displacement(rules.box, now.time));
}

void note_stalled_drive(const Scene& scene, std::uint32_t boundary, double time, Notes& notes) {
    if (boundary < Wall::count) {
        notes.push_back(
            tr("the box's shake stalled at time {:g}, as it was crushing spheres", time));
        return;
    }
    const std::uint32_t index = boundary - Wall::count;
    const std::string name = boundary_name({Partner::Kind::obstacle, index}, scene.obstacles);
    if (Motion::of(scene.obstacles[index]).acts_after(time - 1e-9 * std::abs(time))) {
        notes.push_back(tr("{} stalled at time {:g}, as it was crushing spheres", name, time));
        return;
    }
    std::string note = tr("{} cannot be dragged further, as it would crush spheres", name);
    if (notes.empty() || notes.back() != note) notes.push_back(std::move(note));
}

}  // namespace carom
