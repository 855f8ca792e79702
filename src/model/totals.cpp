#include "model/totals.hpp"

namespace carom {
namespace {

template <class Term>
auto sum(std::span<const Particle> spheres, Term term) {
    CompensatedSum<std::invoke_result_t<Term, const Particle&>> total;
    for (const Particle& sphere : spheres) total.add(term(sphere));
    return total.value();
}

double translation_term(const Particle& s, Vec3 drift) {
    return s.mass * squared(s.velocity - drift) / 2;
}

constexpr auto kinetic_term = [](const Particle& s) {
    return s.mass * (squared(s.velocity) / 2 + squared(s.spin * s.radius) / 5);
};

}  // namespace

double total_mass(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) { return s.mass; });
}

Vec3 total_momentum(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) { return s.mass * s.velocity; });
}

double translational_energy(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) { return translation_term(s, Vec3{0}); });
}

Vec3 periodic_drift(std::span<const Particle> spheres, const Space& space) {
    if (spheres.empty() || !any(space.periodic)) return Vec3{0};
    return total_momentum(spheres) * Vec3(space.periodic) / total_mass(spheres);
}

double thermal_energy(std::span<const Particle> spheres, const Space& space) {
    const Vec3 drift = periodic_drift(spheres, space);
    return sum(spheres, [&](const Particle& s) { return translation_term(s, drift); });
}

double kinetic_energy(std::span<const Particle> spheres) {
    return sum(spheres, kinetic_term);
}

double potential_energy(std::span<const Particle> spheres, const Space& space, Vec3 gravity) {
    if (gravity == Vec3{0}) return 0;
    return sum(spheres, [&](const Particle& s) {
        return s.mass * dot(gravity, space.low - space.unwrapped(s));
    });
}

double packing_of(std::span<const Particle> spheres, const Space& space) {
    return sum(spheres,
               [&](const Particle& s) { return ball_volume(s.radius, space.dimensions); }) /
           space.volume();
}

FrameSums frame_sums(std::span<const Particle> spheres, std::span<const Vec3> starts,
                     const Space& space) {
    if (spheres.empty()) return {};
    const auto moved = [&](std::size_t i) { return space.unwrapped(spheres[i]) - starts[i]; };
    CompensatedSum<Vec3> momentum;
    CompensatedSum<Vec3> moment;
    CompensatedSum<double> mass;
    CompensatedSum<double> kinetic;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const Particle& sphere = spheres[i];
        momentum.add(sphere.mass * sphere.velocity);
        moment.add(sphere.mass * moved(i));
        mass.add(sphere.mass);
        kinetic.add(kinetic_term(sphere));
    }
    const Vec3 drift = momentum.value() * Vec3(space.periodic) / mass.value();
    const Vec3 shift = moment.value() / mass.value();
    CompensatedSum<double> thermal;
    CompensatedSum<double> volume;
    CompensatedSum<double> squares;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        thermal.add(translation_term(spheres[i], drift));
        volume.add(ball_volume(spheres[i].radius, space.dimensions));
        squares.add(squared(moved(i) - shift));
    }
    return {momentum.value(), kinetic.value(), thermal.value(), volume.value() / space.volume(),
            squares.value() / static_cast<double>(spheres.size())};
}

void Totals::add(const Particle& sphere) {
    same_radius_ = same_radius_ && (count_ == 0 || sphere.radius == last_radius_);
    same_mass_ = same_mass_ && (count_ == 0 || sphere.mass == last_mass_);
    last_radius_ = sphere.radius;
    last_mass_ = sphere.mass;
    ++count_;
    mass_.add(sphere.mass);
    momentum_.add(sphere.mass * sphere.velocity);
    thermal_.add(translation_term(sphere, drift_));
    kinetic_.add(kinetic_term(sphere));
    speed_squares_.add(squared(sphere.velocity - drift_));
    diameter_.add(2 * sphere.radius);
    area_.add(ball_volume(sphere.radius, 2));
    volume_.add(ball_volume(sphere.radius, 3));
}

double Totals::mean_diameter(int power) const {
    if (power == 1) return diameter_.value() / count();
    return (power == 2 ? area_ : volume_).value() / ball_volume(0.5, power) / count();
}

}  // namespace carom
