#pragma once

#include "model/contact_law.hpp"
#include "model/space.hpp"
#include "physics/boundaries/drives.hpp"
#include "physics/boundaries/free_space.hpp"
#include "physics/boundaries/obstacles.hpp"
#include "physics/boundaries/outlets.hpp"
#include "physics/boundaries/sensors.hpp"
#include "physics/boundaries/wall.hpp"

namespace carom {

/// All that acts on the spheres, at one moment.
struct World {
    Space space;  ///< With the walls where a shake has carried them.
    Vec3 gravity{0};
    ContactLaws laws;
    std::optional<double> wall_temperature;
    Vec3 target_size{0};
    Vec3 wall_velocity{0};  ///< Of the high walls.
    std::int64_t seed = 0;
    Obstacles obstacles;
    Sensors sensors;
    FreeSpace free_space;
    Outlets outlets;
    bool holds_pressure = false;  ///< Whether a barostat steers the high x wall.
    Drives drives;                ///< Only the stepped solver takes any.

    /// The share of the box's side by which that wall can move before `free_space` is out of date.
    static constexpr double pressure_wall_travel = 0.25;

    [[nodiscard]] static World of(const Snapshot& state, std::int64_t seed = 0);

    /// `number` is twice the axis, plus 1 for the high wall.
    [[nodiscard]] Wall wall(std::uint32_t number) const {
        const auto axis = static_cast<int>(number / 2);
        if (number % 2 == 0) return {axis, -1, space.low[axis], 0};
        return {axis, 1, space.low[axis] + space.size[axis], wall_velocity[axis]};
    }

    [[nodiscard]] std::uint32_t boundary_count() const { return Wall::count + obstacles.size(); }

    [[nodiscard]] bool walls_move() const { return wall_velocity != Vec3{0}; }
    [[nodiscard]] bool walls_close_in() const {
        return std::min({wall_velocity.x, wall_velocity.y, wall_velocity.z}) < 0;
    }
    [[nodiscard]] Space space_after(double elapsed) const {
        Space later = space;
        later.size += wall_velocity * elapsed;
        return later;
    }
    [[nodiscard]] OpenSpace open_space(double elapsed = 0) const {
        return free_space.in(space_after(elapsed));
    }
    /// Until the next wall reaches its target, or a drive starts or stops; else infinite.
    [[nodiscard]] double time_to_arrival() const;
    /// Not beyond `time_to_arrival`.
    void move_walls(double elapsed);
    /// Sends the high x wall toward the size `limit`.
    void steer_wall(double velocity, double limit) {
        wall_velocity.x = velocity;
        target_size.x = velocity == 0 ? space.size.x : limit;
    }
    /// Likewise, to a time on the scene's clock.
    void move_drives(double time) { drives.move_to(time, space, obstacles); }
    /// Stops the walls that close in, and draws them back by `retreat`.
    void stall(double retreat = 0);

    /// The square of the speed that boundaries can give a sphere of this mass.
    [[nodiscard]] double squared_kick(double mass) const {
        return 4 * (squared(wall_velocity) + drives.top_speed() * drives.top_speed()) +
               wall_temperature.value_or(0) / mass;
    }

    /// Only what changes in a run. The rest is made again from the scene.
    template <class Archive>
    void serialize(Archive& archive) {
        archive(space.size, target_size, wall_velocity, drives);
    }
};

}  // namespace carom
