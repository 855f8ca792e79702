#pragma once

#include <utility>

#include "physics/contact/impact_law.hpp"
#include "physics/ledger.hpp"

namespace carom::exact {

/// Σ m c ⊗ c over all spheres, where c is a velocity less the centre of mass's along periodic
/// axes. Between impacts it follows from gravity alone, so time averages cost nothing for each
/// sphere.
class KineticStress {
public:
    KineticStress() = default;
    /// With no spheres yet. Theirs is the `mass` and the `momentum`.
    KineticStress(const Space& space, Vec3 gravity, double mass, Vec3 momentum)
        : periodic_(space.periodic),
          gravity_(gravity),
          fall_(gravity * (1.0 - periodic_)),
          mass_(mass),
          drift_(mass > 0 ? momentum * periodic_ / mass : Vec3{0}),
          momentum_(momentum * (1.0 - periodic_)) {}

    void add_sphere(double mass, Vec3 velocity) {
        const Vec3 own = velocity - drift_;
        for (int column = 0; column < 3; ++column) {
            for (int row = 0; row < 3; ++row) tensor_[column][row] += mass * own[column] * own[row];
        }
    }

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double mass() const { return mass_; }

    [[nodiscard]] bool is_steady() const { return gravity_ == Vec3{0}; }

    /// `advance_to` and then `add_pair_impact`, for a stress that is steady between impacts. Calls
    /// `visit(column, row, integral)`, so that no matrix passes through memory.
    template <class Visit>
    void pass_pair_impact(double when, const Exchange& exchange, Visit visit) {
        const double span = when - std::exchange(time_, when);
        const Vec3 half = exchange.impulse * 0.5;
        const Vec3 sum = exchange.velocity_sum;
        for (int column = 0; column < 3; ++column) {
            for (int row = 0; row < 3; ++row) {
                const double value = tensor_[column][row];
                tensor_[column][row] = value + (half[column] * sum[row] + sum[column] * half[row]);
                visit(column, row, value * span);
            }
        }
    }

    // For `BatchBooker`, which follows it by itself.
    [[nodiscard]] const Mat3& tensor() const { return tensor_; }
    void set(double time, const Mat3& tensor) {
        time_ = time;
        tensor_ = tensor;
    }

    /// Returns the integral over the time between.
    Mat3 advance_to(double later) {
        const double span = later - time_;
        time_ = later;
        if (is_steady()) return tensor_ * span;
        const Mat3 rate = outer(momentum_, fall_) + outer(fall_, momentum_);
        const Mat3 growth = outer(mass_ * fall_, fall_);
        const Mat3 integral = (tensor_ + (rate * 0.5 + growth * (span / 3)) * span) * span;
        tensor_ += (rate + growth * span) * span;
        momentum_ += fall_ * (mass_ * span);
        drift_ += gravity_ * periodic_ * span;
        return integral;
    }

    void add_pair_impact(const Exchange& exchange) {
        add_change(exchange.impulse, exchange.velocity_sum);
    }

    /// A boundary takes momentum, and so may change the drift.
    void add_boundary_impact(const Exchange& exchange) {
        add_change(exchange.impulse, exchange.velocity_sum + 2.0 * drift_);
        momentum_ -= exchange.impulse;
        const Vec3 shift = momentum_ * periodic_ / mass_;
        if (shift == Vec3{0}) return;
        add_change(shift, mass_ * shift - 2.0 * momentum_);
        momentum_ *= 1.0 - periodic_;
        drift_ += shift;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(periodic_, gravity_, fall_, mass_, drift_, momentum_, tensor_, time_);
    }

private:
    void add_change(Vec3 a, Vec3 b) { tensor_ += outer(a * 0.5, b) + outer(b, a * 0.5); }

    Vec3 periodic_{0};  // 1 along periodic axes.
    Vec3 gravity_{0};
    Vec3 fall_{0};  // Gravity along the others.
    double mass_ = 0;
    Vec3 drift_{0};
    Vec3 momentum_{0};  // Less the drift's.
    Mat3 tensor_{0};
    double time_ = 0;
};

}  // namespace carom::exact
