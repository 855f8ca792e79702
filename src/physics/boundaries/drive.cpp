#include "physics/boundaries/drive.hpp"

#include <glm/gtc/quaternion.hpp>

namespace carom {
namespace {

/// In radians: how far a shape may turn, or a shake's phase advance, in one substep.
constexpr double widest_angle = 0.05;
/// The speed of backing off, over that of the motion.
constexpr double backing_rate = 0.25;

}  // namespace

Drive::Drive(std::uint32_t boundary, const Motion& motion, double time,
             const Revolution& revolution)
    : boundary_(boundary),
      motion_(motion),
      since_(motion.clock_at(time)),
      is_symmetric_(revolution.is_symmetric),
      sweep_speed_(length(motion.velocity) + length(motion.shake) * motion.angular_frequency()),
      top_speed_(motion.top_speed(revolution.radius)),
      time_(time) {
    if (!is_symmetric_) sweep_speed_ += length(motion.spin) * revolution.radius;
    rate_ = due_rate();
    move_to(time);
}

double Drive::clock() const {
    if (!stalled_at_) return motion_.clock_at(time_);
    return motion_.clock_at(*stalled_at_) -
           backing_rate * (std::min(time_, released_at_) - *stalled_at_);
}

double Drive::due_rate() const {
    if (stalled_at_) return time_ < released_at_ ? -backing_rate : 0;
    return motion_.acts_at(time_) ? 1 : 0;
}

Kinematics Drive::after(double elapsed) const {
    // Taylor's series, which over so small an angle are as good as sines.
    Kinematics later = now_;
    const double rate = rate_ * motion_.angular_frequency();
    const Vec3 jerk = (now_.velocity - motion_.velocity * rate_) * (-rate * rate);
    later.displacement +=
        elapsed * (now_.velocity + (now_.acceleration + jerk * (elapsed / 3)) * (elapsed / 2));
    later.velocity += elapsed * (now_.acceleration + jerk * (elapsed / 2));
    later.acceleration += jerk * elapsed;
    if (const Vec3 half = turning() * (elapsed / 2); half != Vec3{0})
        later.turn = mat3_cast(normalize(Quat{1, half * (1 + squared(half) / 3)})) * now_.turn;
    return later;
}

double Drive::longest_substep() const {
    const double rate = std::max(std::abs(rate_) * motion_.angular_frequency(), length(turning()));
    return rate > 0 ? widest_angle / rate : HUGE_VAL;
}

double Drive::next_change() const {
    if (stalled_at_ || time_ >= motion_.until) return HUGE_VAL;
    return time_ < motion_.from ? motion_.from : motion_.until;
}

void Drive::move_to(double time) {
    time_ = time;
    const double now = clock();
    now_ = {motion_.displacement(since_, now) - wrapped_,
            is_symmetric_ ? Mat3{1} : mat3_cast(motion_.turn(since_, now)),
            motion_.velocity_at(now) * rate_,
            motion_.acceleration_at(now) * (rate_ * rate_),
            motion_.spin * rate_,
            motion_.belt * rate_};
}

bool Drive::update_rate() {
    if (rate_ == due_rate()) return false;
    rate_ = due_rate();
    move_to(time_);
    return true;
}

void Drive::stall() {
    stalled_at_ = time_;
}

void Drive::pose(Obstacle& obstacle) const {
    motion_.carry(obstacle, since_, clock());
    if (stalled_at_) obstacle.moves_until = motion_.clock_at(*stalled_at_);
}

}  // namespace carom
