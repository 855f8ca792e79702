#pragma once

#include <span>

#include "model/space.hpp"

// The thermodynamic sums over spheres, compensated so that a million terms lose no digits.

namespace carom {

/// Kahan's summation of numbers or vectors.
template <class Number>
class CompensatedSum {
public:
    void add(Number term) {
        const Number addend = term - lost_;
        const Number next = total_ + addend;
        lost_ = (next - total_) - addend;
        total_ = next;
    }
    [[nodiscard]] Number value() const { return total_; }

private:
    Number total_{0};
    Number lost_{0};
};

[[nodiscard]] double total_mass(std::span<const Particle> spheres);
[[nodiscard]] Vec3 total_momentum(std::span<const Particle> spheres);
[[nodiscard]] double translational_energy(std::span<const Particle> spheres);
/// The velocity of the centre of mass along periodic axes, where no wall ever stops it.
[[nodiscard]] Vec3 periodic_drift(std::span<const Particle> spheres, const Space& space);
/// Of translation, less that drift's. The temperature is made of it.
[[nodiscard]] double thermal_energy(std::span<const Particle> spheres, const Space& space);
/// Translation plus the spin of solid spheres.
[[nodiscard]] double kinetic_energy(std::span<const Particle> spheres);
[[nodiscard]] double potential_energy(std::span<const Particle> spheres, const Space& space,
                                      Vec3 gravity);
[[nodiscard]] double packing_of(std::span<const Particle> spheres, const Space& space);

/// The sums that each frame of a run needs, with the bits of the functions above.
struct FrameSums {
    Vec3 momentum{0};
    double kinetic_energy = 0;
    double thermal_energy = 0;
    double packing = 0;
    /// From unwrapped `starts`, less the drift of the centre of mass.
    double mean_squared_displacement = 0;
};
/// It reads the spheres only twice, as a large run's do not fit in the cache.
[[nodiscard]] FrameSums frame_sums(std::span<const Particle> spheres, std::span<const Vec3> starts,
                                   const Space& space);

/// 0 without spheres.
[[nodiscard]] inline double temperature_of(double translational_energy, std::size_t count,
                                           int dimensions) {
    return count == 0 ? 0 : 2 * translational_energy / (dimensions * static_cast<double>(count));
}

/// Many sums in one pass, over spheres that need not lie side by side. It gives the bits of the
/// functions above. The means need at least one sphere.
class Totals {
public:
    /// The thermal energy and the speeds are taken relative to `drift`.
    explicit Totals(Vec3 drift = Vec3{0}) : drift_(drift) {}
    Totals(std::span<const Particle> spheres, const Space& space)
        : drift_(periodic_drift(spheres, space)) {
        for (const Particle& sphere : spheres) add(sphere);
    }

    void add(const Particle& sphere);

    [[nodiscard]] double count() const { return static_cast<double>(count_); }
    [[nodiscard]] Vec3 momentum() const { return momentum_.value(); }
    [[nodiscard]] double thermal_energy() const { return thermal_.value(); }
    [[nodiscard]] double kinetic_energy() const { return kinetic_.value(); }
    [[nodiscard]] double temperature(int dimensions) const {
        return temperature_of(thermal_energy(), count_, dimensions);
    }
    [[nodiscard]] double packing(const Space& space) const {
        return (space.dimensions == 2 ? area_ : volume_).value() / space.volume();
    }
    [[nodiscard]] double mean_mass() const { return mass_.value() / count(); }
    [[nodiscard]] double mean_squared_speed() const { return speed_squares_.value() / count(); }
    /// The mean of its first, second or third power.
    [[nodiscard]] double mean_diameter(int power = 1) const;
    [[nodiscard]] bool same_radius() const { return same_radius_; }
    [[nodiscard]] bool same_mass() const { return same_mass_; }

private:
    Vec3 drift_;
    std::size_t count_ = 0;
    CompensatedSum<Vec3> momentum_;
    CompensatedSum<double> mass_;
    CompensatedSum<double> thermal_;
    CompensatedSum<double> kinetic_;
    CompensatedSum<double> speed_squares_;
    CompensatedSum<double> diameter_;
    CompensatedSum<double> area_;
    CompensatedSum<double> volume_;
    double last_radius_ = 0;
    double last_mass_ = 0;
    bool same_radius_ = true;
    bool same_mass_ = true;
};

}  // namespace carom
