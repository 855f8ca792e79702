#include "physics/neighbors/sweep.hpp"

namespace carom {

FloatUnits::FloatUnits(const Space& space, Vec3 gravity, Vec3 wall_velocity,
                       const WindowPlan& window)
    : space_(space),
      gravity_(gravity),
      wraps_(any(space.periodic)),
      falls_(gravity != Vec3{0}),
      start_(window.start),
      end_(window.end) {
    const double duration = end_ - start_;
    inverse_length_ = 1 / largest_part(space_.extent());
    inverse_duration_ = 1 / duration;
    travel_for_speed_ = duration * inverse_length_;
    // A path's slack grows with its distance from the origin, and makes its candidates early.
    const Grid& grid = window.levels.front().grid;
    origin_ = grid.low() + Vec3(grid.counts()) * grid.width() / 2.0;
    if (space.dimensions == 2) origin_.z = space.low.z;
    // A box is measured from the side of a grid or a wall, and a path may be shifted by a period.
    // The rest is for the doubles' own rounding, which grows far from 0.
    const double rounding = 0x1p-6 + 0x1p-29 * largest_part(space_.low) * inverse_length_;
    least_slack_ = static_cast<float>(1 + rounding);
    least_path_slack_ = static_cast<float>((wraps_ ? 1 : 0) + rounding);
    periods_ = floats(mix(Vec3{HUGE_VAL}, space_.size * inverse_length_, space_.periodic));
    fall_ = floats(gravity_ * duration * travel_for_speed_ / 2.0);

    const Vec3 narrowest = space_.size + min(wall_velocity * start_, wall_velocity * end_);
    const glm::bvec3 walled{space_.has_walls(0), space_.has_walls(1), space_.has_walls(2)};
    low_walls_ = point(mix(Vec3{-HUGE_VAL}, space.low, walled));
    high_walls_ = point(mix(Vec3{HUGE_VAL}, space.low + narrowest, walled));
}

void FloatUnits::end_sweep(Sweep& sweep, double cell_exit, Vec3 position, Vec3 velocity) const {
    sweep.cell_exit = cell_exit;
    sweep.probe.until = static_cast<float>((cell_exit - start_) * inverse_duration_);
    // From the doubles, since the float copy's slack grows with a bullet's speed.
    const double stay = cell_exit - sweep.from;
    const Vec3 last = position + stay * (velocity + gravity_ * (stay / 2));
    const Vec3 sag = magnitudes(gravity_) * (stay * stay / 8);
    const Floats low = point(min(position, last) - sag);
    const Floats high = point(max(position, last) + sag);
    sweep.low = low - float_slack * (least_slack_ + absolute(low));
    sweep.high = high + float_slack * (least_slack_ + absolute(high));
}

Region FloatUnits::path_of(const Sweep& sweep) const {
    const Vec3 corner = origin_ + widened(floats(sweep.drift)) * space_.size;
    return {corner + widened(sweep.low) / inverse_length_,
            corner + widened(sweep.high) / inverse_length_};
}

}  // namespace carom
