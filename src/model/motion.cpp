#include "model/motion.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "model/fixtures.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// In whole turns, the angle of a unit vector above the x axis, by Newton's method.
double turns_toward(Vec2 direction) {
    double turns = (1 - direction.x) / 4;
    for (int round = 0; round < 5; ++round) {
        const Vec2 guess = portable::cos_sin(turns);
        turns += (direction.y * guess.x - direction.x * guess.y) / full_turn;
    }
    return turns;
}

/// `table` is such as "obstacle.2".
void validate_keys(const Motion& motion, const std::string& table, int dimensions) {
    if (motion.shake != Vec3{0} && motion.frequency == 0) {
        throw KeyError(table + ".shake",
                       fmt::format("{0}.shake needs {0}.shake_frequency; give the number of swings "
                                   "in unit time, such as 5",
                                   table));
    }
    if (motion.until < motion.from) {
        throw KeyError(table + ".moves_until",
                       fmt::format("{0}.moves_until is before {0}.moves_from, so it would never "
                                   "move; swap the two",
                                   table));
    }
    if (dimensions == 3) return;
    for (const auto& [key, vector] :
         {std::pair{"velocity", motion.velocity}, {"shake", motion.shake}, {"belt", motion.belt}}) {
        if (vector.z == 0) continue;
        const std::string path = fmt::format("{}.{}", table, key);
        throw KeyError(path, path + " points out of the plane of a 2D scene; set its z to 0");
    }
    if (motion.spin.x == 0 && motion.spin.y == 0) return;
    throw KeyError(table + ".spin",
                   table + ".spin turns it out of the plane of a 2D scene; set its x and y to 0");
}

}  // namespace

Quat quaternion_of(const Turn& turn) {
    if (turn.degrees == 0 || turn.axis == Vec3{0}) return {1, 0, 0, 0};
    const Vec2 half = portable::cos_sin(std::fmod(turn.degrees, 360) / 720);
    return {half.x, normalize(turn.axis) * half.y};
}

Motion Motion::of(const Obstacle& obstacle) {
    return {obstacle.velocity,
            obstacle.spin,
            obstacle.shake.value_or(Vec3{0}),
            obstacle.shake_frequency.value_or(0),
            obstacle.belt,
            obstacle.moves_from.value_or(-HUGE_VAL),
            obstacle.moves_until.value_or(HUGE_VAL)};
}

Motion Motion::of(const Box& box) {
    return {.shake = box.shake.value_or(Vec3{0}), .frequency = box.shake_frequency.value_or(0)};
}

Vec3 Motion::displacement(double since, double clock) const {
    const Vec3 slid = velocity * (clock - since);
    if (shake == Vec3{0}) return slid;
    return slid + shake * (portable::cos_sin(frequency * clock).y -
                           portable::cos_sin(frequency * since).y);
}

Quat Motion::turn(double since, double clock) const {
    return quaternion_of({spin, length(spin) * (clock - since) * (360 / full_turn)});
}

Vec3 Motion::velocity_at(double clock) const {
    if (shake == Vec3{0}) return velocity;
    return velocity + shake * (angular_frequency() * portable::cos_sin(frequency * clock).x);
}

Vec3 Motion::acceleration_at(double clock) const {
    if (shake == Vec3{0}) return Vec3{0};
    const double rate = angular_frequency();
    return shake * (-rate * rate * portable::cos_sin(frequency * clock).y);
}

void Motion::carry(Obstacle& obstacle, double since, double clock) const {
    if (const Vec3 way = displacement(since, clock); way != Vec3{0})
        obstacle.center = obstacle.center.value_or(Vec3{0}) + way;
    obstacle.rotation = turn_after(obstacle.rotation, spin, clock - since);
}

bool will_move(const Obstacle& obstacle, double time) {
    return Motion::of(obstacle).acts_after(time) && !is_gone(obstacle, time);
}

Turn turn_after(const Turn& start, Vec3 spin, double duration) {
    if (spin == Vec3{0} || duration == 0) return start;
    const double degrees = length(spin) * duration * (360 / full_turn);
    if (start.degrees == 0) return {normalize(spin), std::fmod(degrees, 360)};
    if (cross(start.axis, spin) == Vec3{0}) {
        const double sense = dot(start.axis, spin) > 0 ? 1 : -1;
        return {start.axis, std::fmod(start.degrees + sense * degrees, 360)};
    }
    const Quat both = normalize(quaternion_of({spin, degrees}) * quaternion_of(start));
    const Vec3 axis{both.x, both.y, both.z};
    const double sine = length(axis);
    if (sine == 0) return {};
    return {axis / sine, 720 * turns_toward({both.w, sine})};
}

Obstacle posed_at(Obstacle obstacle, double since, double time) {
    const Motion motion = Motion::of(obstacle);
    motion.carry(obstacle, motion.clock_at(since), motion.clock_at(time));
    return obstacle;
}

Vec3 wall_displacement(const Box& box, double time) {
    return Motion::of(box).displacement(0, time) * Vec3(not_(box.periodic));
}

Space shaken_space(const Snapshot& snapshot) {
    Space space(snapshot);
    if (snapshot.box.shake) space.low += wall_displacement(snapshot);
    return space;
}

void validate_motion(const Scene& scene) {
    const Motion shaking = Motion::of(scene.box);
    validate_keys(shaking, "box", scene.physics.dimensions);
    if (!shaking.is_none() && Space(scene).wall_area() == 0) {
        throw KeyError("box.shake",
                       "box.shake needs walls, and every side is periodic; remove it, or give an "
                       "axis walls");
    }
    for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
        validate_keys(Motion::of(scene.obstacles[index]), fmt::format("obstacle.{}", index),
                      scene.physics.dimensions);
    }
}

}  // namespace carom
