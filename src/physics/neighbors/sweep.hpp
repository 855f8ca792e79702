#pragma once

#include "physics/neighbors/float_copy.hpp"
#include "physics/neighbors/window_plan.hpp"

namespace carom {

/// A part of a sphere's path.
struct Sweep {
    Probe probe;
    // A box that holds the centre, and the radius, in the float copy's units.
    Floats low;
    Floats high;
    Ints drift;  ///< Periods from the box of its `Flight` to the box of its cell.
    float radius;
    double from;
    double cell_exit;
};

/// A box that holds two spheres during their sweeps, in the float copy's units.
struct SweepBounds {
    Floats center;
    Floats half;

    [[nodiscard]] static SweepBounds around(const Sweep& a, const Sweep& b) {
        const Floats low = lesser(a.low - a.radius, b.low - b.radius);
        const Floats high = greater(a.high + a.radius, b.high + b.radius);
        return {(low + high) / 2, (high - low) / 2};
    }
};

/// Takes one window's lengths, times and paths into the float copy's units, and back.
class FloatUnits {
public:
    FloatUnits() = default;
    FloatUnits(const Space& space, Vec3 gravity, Vec3 wall_velocity, const WindowPlan& window);

    [[nodiscard]] double per_length() const { return inverse_length_; }
    [[nodiscard]] Floats point(Vec3 place) const {
        return floats((place - origin_) * inverse_length_);
    }
    [[nodiscard]] double time_at(float share) const { return start_ + share * (end_ - start_); }

    /// From `now` to the window's end. It writes in place: copying a struct whose parts were just
    /// written stalls the processor.
    void find_sweep(const Flight& flight, double true_radius, Ints drift, double now,
                    Sweep& sweep) const;
    /// Ends a sweep sooner, given the sphere's state at its start, in the coordinates of its cell.
    void end_sweep(Sweep& sweep, double cell_exit, Vec3 position, Vec3 velocity) const;

    [[nodiscard]] bool are_apart(const SweepBounds& a, const SweepBounds& b) const {
        const Floats distance = absolute(a.center - b.center);
        return any_set(lesser(distance, periods_ - distance) > a.half + b.half);
    }
    /// The sweep's box, in the coordinates of the sphere's `Flight`.
    [[nodiscard]] Region path_of(const Sweep& sweep) const;
    [[nodiscard]] bool nears_wall(const Sweep& sweep) const {
        return any_set((sweep.low - sweep.radius < low_walls_) |
                       (sweep.high + sweep.radius > high_walls_));
    }

private:
    Space space_;
    Vec3 origin_{0};
    Vec3 gravity_{0};
    bool wraps_ = false;
    bool falls_ = false;
    double start_ = 0;
    double end_ = 0;

    // Factors into the float copy's units, and lengths in them.
    double inverse_length_ = 1;
    double inverse_duration_ = 1;
    double travel_for_speed_ = 0;
    float least_slack_ = 0;  // For boxes.
    float least_path_slack_ = 0;
    Floats periods_{};  // Infinite along other axes.
    Floats fall_{};     // Over the whole window.
    Floats low_walls_{};
    Floats high_walls_{};
};

inline void FloatUnits::find_sweep(const Flight& flight, double true_radius, Ints drift, double now,
                                   Sweep& sweep) const {
    const double elapsed = start_ - flight.time;
    Doubles velocity{flight.velocity.x, flight.velocity.y, flight.velocity.z};
    Doubles start =
        Doubles{flight.position.x, flight.position.y, flight.position.z} + velocity * elapsed;
    if (falls_) {
        const Doubles gain = Doubles{gravity_.x, gravity_.y, gravity_.z} * elapsed;
        start += gain * (elapsed / 2);
        velocity += gain;
    }
    if (wraps_) {
        start -= __builtin_convertvector(drift, Doubles) *
                 Doubles{space_.size.x, space_.size.y, space_.size.z};
    }
    start -= Doubles{origin_.x, origin_.y, origin_.z};

    const Floats first = __builtin_convertvector(start * inverse_length_, Floats);
    const Floats travel = __builtin_convertvector(velocity * travel_for_speed_, Floats);
    const Floats sizes = absolute(first) + absolute(travel) + absolute(fall_);
    const float size = std::max(std::max(sizes[0], sizes[1]), sizes[2]);
    const auto from = static_cast<float>((now - start_) * inverse_duration_);
    const Floats present = first + from * (travel + from * fall_);
    const Floats last = first + travel + fall_;
    const Floats spread =
        absolute(fall_) * ((1 - from) * (1 - from) / 4) + float_slack * (least_slack_ + size);
    const auto radius = static_cast<float>(true_radius * inverse_length_);
    sweep.probe.path.start = first;
    sweep.probe.path.travel = travel;
    sweep.probe.path.radius = radius + float_slack * (least_path_slack_ + size + radius);
    sweep.probe.from = from;
    sweep.probe.until = 1;
    sweep.low = lesser(present, last) - spread;
    sweep.high = greater(present, last) + spread;
    sweep.drift = drift;
    sweep.radius = radius;
    sweep.from = now;
    sweep.cell_exit = end_;
}

}  // namespace carom
