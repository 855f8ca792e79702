#include "model/totals.hpp"

namespace carom {
namespace {

/// Kahan's summation of a number or a vector.
template <class Term>
auto sum(std::span<const Particle> spheres, Term term) {
    using Sum = std::invoke_result_t<Term, const Particle&>;
    Sum total{0};
    Sum lost{0};
    for (const Particle& sphere : spheres) {
        const Sum addend = term(sphere) - lost;
        const Sum next = total + addend;
        lost = (next - total) - addend;
        total = next;
    }
    return total;
}

}  // namespace

double total_mass(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) { return s.mass; });
}

Vec3 total_momentum(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) { return s.mass * s.velocity; });
}

double translational_energy(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) { return s.mass * squared(s.velocity) / 2; });
}

double kinetic_energy(std::span<const Particle> spheres) {
    return sum(spheres, [](const Particle& s) {
        return s.mass * (squared(s.velocity) / 2 + squared(s.spin * s.radius) / 5);
    });
}

double potential_energy(std::span<const Particle> spheres, const Space& space, Vec3 gravity) {
    return sum(spheres, [&](const Particle& s) {
        return s.mass * dot(gravity, space.low - space.unwrapped(s));
    });
}

double packing_of(std::span<const Particle> spheres, const Space& space) {
    return sum(spheres,
               [&](const Particle& s) { return ball_volume(s.radius, space.dimensions); }) /
           space.volume();
}

double mean_squared_displacement(std::span<const Particle> spheres, std::span<const Vec3> starts,
                                 const Space& space) {
    const auto moved = [&](const Particle& s) {
        return space.unwrapped(s) - starts[static_cast<std::size_t>(&s - spheres.data())];
    };
    const Vec3 drift =
        sum(spheres, [&](const Particle& s) { return s.mass * moved(s); }) / total_mass(spheres);
    return sum(spheres, [&](const Particle& s) { return squared(moved(s) - drift); }) /
           static_cast<double>(spheres.size());
}

}  // namespace carom
