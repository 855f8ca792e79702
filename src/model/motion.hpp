#pragma once

#include <cmath>

#include "model/space.hpp"

// How obstacles and the shaken box move, as a function of time alone.

namespace carom {

[[nodiscard]] Quat quaternion_of(const Turn& turn);

/// The motion keys of an obstacle or of the box. A motion has a clock of its own, which is the
/// scene's, but stands still outside the times `from` and `until`.
struct Motion {
    Vec3 velocity{0};
    Vec3 spin{0};
    Vec3 shake{0};
    double frequency = 0;
    Vec3 belt{0};
    double from = -HUGE_VAL;
    double until = HUGE_VAL;

    [[nodiscard]] static Motion of(const Obstacle& obstacle);
    [[nodiscard]] static Motion of(const Box& box);

    [[nodiscard]] bool is_none() const {
        return velocity == Vec3{0} && spin == Vec3{0} && shake == Vec3{0} && belt == Vec3{0};
    }
    [[nodiscard]] bool acts_at(double time) const {
        return !is_none() && from <= time && time < until;
    }
    /// Whether it acts at this time, or will later.
    [[nodiscard]] bool acts_after(double time) const { return acts_at(std::max(time, from)); }
    [[nodiscard]] double clock_at(double time) const {
        return std::min(std::max(time, from), until);
    }
    /// Of the shake.
    [[nodiscard]] double angular_frequency() const {
        return shake == Vec3{0} ? 0 : 2 * std::numbers::pi * frequency;
    }

    /// No point of a surface within `radius` of the spin's axis is ever faster.
    [[nodiscard]] double top_speed(double radius) const {
        return length(velocity) + length(shake) * angular_frequency() + length(spin) * radius +
               length(belt);
    }

    // These take readings of its own clock.
    [[nodiscard]] Vec3 displacement(double since, double clock) const;
    [[nodiscard]] Quat turn(double since, double clock) const;
    [[nodiscard]] Vec3 velocity_at(double clock) const;
    [[nodiscard]] Vec3 acceleration_at(double clock) const;
    /// Takes an obstacle from its pose at `since` to that at `clock`.
    void carry(Obstacle& obstacle, double since, double clock) const;
};

/// Whether an obstacle is still there at this time, and moves then or later.
[[nodiscard]] bool will_move(const Obstacle& obstacle, double time);

/// `start`, and then a steady spin for this long.
[[nodiscard]] Turn turn_after(const Turn& start, Vec3 spin, double duration);

/// An obstacle whose pose is that at the time `since`, with its pose at `time`.
[[nodiscard]] Obstacle posed_at(Obstacle obstacle, double since, double time);

/// The part of a belt's velocity that lies in a surface with this unit normal.
[[nodiscard]] inline Vec3 along_surface(Vec3 belt, Vec3 normal) {
    return belt - normal * dot(belt, normal);
}

/// How far the shake has carried the walls from where `box.origin` puts them. Along a periodic axis
/// they only slide in themselves, so it is 0 there.
[[nodiscard]] Vec3 wall_displacement(const Box& box, double time);
[[nodiscard]] inline Vec3 wall_displacement(const Snapshot& snapshot) {
    return wall_displacement(snapshot.box, snapshot.time);
}

/// The room between the walls, where the shake has carried them.
[[nodiscard]] Space shaken_space(const Snapshot& snapshot);

/// Throws `KeyError` for motion keys that do not go together.
void validate_motion(const Scene& scene);

}  // namespace carom
