#pragma once

#include <cstdint>

#include "geometry/revolution.hpp"
#include "model/motion.hpp"

namespace carom {

/// Where a motion has carried a boundary since the start of its world, and how it moves there.
struct Kinematics {
    Vec3 displacement{0};
    Mat3 turn{1};  ///< It leaves out the spin of a symmetric shape.
    Vec3 velocity{0};
    Vec3 acceleration{0};
    Vec3 spin{0};
    Vec3 belt{0};

    /// Of the point of the surface that lies `arm` from the centre.
    [[nodiscard]] Vec3 velocity_at(Vec3 arm, Vec3 normal) const {
        return velocity + cross(spin, arm) + along_surface(belt, normal);
    }
    [[nodiscard]] Vec3 acceleration_at(Vec3 arm) const {
        return acceleration + cross(spin, cross(spin, arm));
    }
};

/// Takes an obstacle, or all walls, along a `Motion`, whatever the spheres do: a kinematic body. It
/// can only stall, which is for good. It then backs off slowly until it is released.
class Drive {
public:
    /// `boundary` is 0 for the walls.
    Drive(std::uint32_t boundary, const Motion& motion, double time, const Revolution& revolution);

    [[nodiscard]] std::uint32_t boundary() const { return boundary_; }
    [[nodiscard]] const Kinematics& now() const { return now_; }
    /// Up to `longest_substep` from now.
    [[nodiscard]] Kinematics after(double elapsed) const;
    /// The spin that turns its shape.
    [[nodiscard]] Vec3 turning() const { return is_symmetric_ ? Vec3{0} : now_.spin; }

    /// How fast its clock runs: 1 while it moves, 0 while it stands, and negative as it backs off.
    [[nodiscard]] double rate() const { return rate_; }
    [[nodiscard]] bool is_running() const { return rate_ > 0; }
    [[nodiscard]] bool is_backing_off() const { return rate_ < 0; }
    [[nodiscard]] std::optional<double> stalled_at() const { return stalled_at_; }

    /// No point of its surface is ever faster.
    [[nodiscard]] double top_speed() const { return top_speed_; }
    /// At present, its shape sweeps through space no faster. Sliding in itself does not count.
    [[nodiscard]] double sweep_speed() const { return std::abs(rate_) * sweep_speed_; }
    /// For this long, a parabola describes a sphere's flight as the boundary sees it.
    [[nodiscard]] double longest_substep() const;
    /// The next time at which it starts or stops.
    [[nodiscard]] double next_change() const;

    /// Not beyond `next_change`.
    void move_to(double time);
    /// Starts or stops it, if that is due. Returns whether it did.
    bool update_rate();
    void stall();
    /// Ends the backing off.
    void release() { released_at_ = time_; }
    /// Takes whole periods of the box off its displacement, which keeps a slider's copies near 0.
    void wrap(Vec3 periods) { wrapped_ += periods; }

    /// Gives the obstacle of the world's start its present pose.
    void pose(Obstacle& obstacle) const;

    /// Only what changes in a run. `move_to` must follow the loading.
    template <class Archive>
    void serialize(Archive& archive) {
        archive(rate_, stalled_at_, released_at_, wrapped_);
    }

private:
    [[nodiscard]] double clock() const;
    [[nodiscard]] double due_rate() const;

    std::uint32_t boundary_;
    Motion motion_;
    double since_;  // Its clock at the world's start.
    bool is_symmetric_;
    double sweep_speed_;
    double top_speed_;

    double time_;
    double rate_ = 0;
    std::optional<double> stalled_at_;
    double released_at_ = HUGE_VAL;
    Vec3 wrapped_{0};
    Kinematics now_;
};

}  // namespace carom
