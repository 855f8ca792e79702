#include "analysis/theory.hpp"

#include "base/translation.hpp"

namespace carom::theory {
namespace {

using std::numbers::pi;

constexpr double freezing_of_spheres = 0.494;
constexpr double freezing_of_discs = 0.70;
constexpr double melting_of_spheres = 0.545;
constexpr double close_packing = pi / (3 * std::numbers::sqrt2);

/// How far the contact value exceeds that of points.
double contact_excess(double packing, int dimensions) {
    return contact_value(packing, dimensions) - 1 / (1 - packing);
}

/// In a mixture it is taken as linear in the pair's harmonic diameter, as Santos, Yuste and López
/// de Haro proposed.
double contact_value_between(const Mixture& mixture, double a, double b) {
    const int dimensions = mixture.space.dimensions;
    const double size = 2 * a * b / (a + b) * mixture.all.mean_diameter(dimensions - 1) /
                        mixture.all.mean_diameter(dimensions);
    return 1 / (1 - mixture.packing()) + size * contact_excess(mixture.packing(), dimensions);
}

double reduced_mass(const Totals& a, const Totals& b) {
    return 1 / (1 / a.mean_mass() + 1 / b.mean_mass());
}

/// Z of a face-centred cubic crystal, by Speedy's fit.
double crystal_compressibility(double packing) {
    const double share = packing / close_packing;
    return 3 / (1 - share) - 0.5921 * (share - 0.7072) / (share - 0.601);
}

}  // namespace

double maxwell_share_below(double speed, double temperature_over_mass, int dimensions) {
    const double x = speed / std::sqrt(2 * temperature_over_mass);
    if (dimensions == 2) return -std::expm1(-x * x);
    return std::erf(x) - 2 * std::numbers::inv_sqrtpi * x * std::exp(-x * x);
}

double normal_share_below(double deviations) {
    return std::erfc(-deviations / std::numbers::sqrt2) / 2;
}

bool is_fluid(const Mixture& mixture) {
    return mixture.all.count() > 1 && mixture.uniform &&
           mixture.packing() <
               (mixture.space.dimensions == 2 ? freezing_of_discs : freezing_of_spheres);
}

double contact_value(double packing, int dimensions) {
    const double free = 1 - packing;
    return dimensions == 2 ? (1 - 7 * packing / 16) / (free * free)
                           : (1 - packing / 2) / (free * free * free);
}

double fluid_compressibility(const Totals& spheres, double packing, int dimensions) {
    // The virial of `contact_value_between`, summed over all pairs.
    const double first = spheres.mean_diameter(1);
    const double second = spheres.mean_diameter(2);
    const double crowding = packing / (1 - packing);
    const double excess = packing * contact_excess(packing, dimensions);
    if (dimensions == 2) return 1 + crowding + (crowding + 2 * excess) * first * first / second;
    const double area_over_volume = second / spheres.mean_diameter(3);
    const double spread = first * area_over_volume;
    return 1 + crowding * (1 + 3 * spread) +
           2 * excess * (spread + second * area_over_volume * area_over_volume);
}

std::optional<Prediction> compressibility(const Mixture& mixture) {
    if (!mixture.restitution || !mixture.uniform) return std::nullopt;
    const int dimensions = mixture.space.dimensions;
    const double packing = mixture.packing();
    if (is_fluid(mixture)) {
        // An inelastic impact passes on less momentum.
        const double excess = fluid_compressibility(mixture.all, packing, dimensions) - 1;
        return Prediction{dimensions == 2 ? "Henderson" : "Carnahan–Starling",
                          1 + excess * (1 + *mixture.restitution) / 2};
    }
    if (dimensions == 3 && mixture.all.same_radius() && mixture.restitution == 1 &&
        packing >= melting_of_spheres && packing < close_packing) {
        return Prediction{tr_later("Speedy's fcc crystal"), crystal_compressibility(packing)};
    }
    return std::nullopt;
}

double collision_rate(const Mixture& mixture, const Totals& one, const Totals& other,
                      double temperature) {
    const double reach = (one.mean_diameter() + other.mean_diameter()) / 2;
    const double thermal_speed = std::sqrt(temperature / reduced_mass(one, other));
    const double swept = mixture.space.dimensions == 2
                             ? std::sqrt(2 * pi) * reach * thermal_speed
                             : std::sqrt(8 * pi) * reach * reach * thermal_speed;
    return swept * other.count() / mixture.space.volume() *
           contact_value_between(mixture, one.mean_diameter(), other.mean_diameter());
}

double cooled(const Mixture& mixture, double temperature, double duration) {
    const double restitution = mixture.restitution.value_or(1);
    const double rate = (1 - restitution * restitution) / mixture.space.dimensions *
                        collision_rate(mixture, mixture.all, mixture.all, temperature);
    return temperature / std::pow(1 + rate * duration / 2, 2);
}

double relaxation_time(const Mixture& mixture, const Totals& group) {
    double friction = 0;
    for (const Totals& other : mixture.species) {
        friction += 4.0 / mixture.space.dimensions * reduced_mass(group, other) *
                    collision_rate(mixture, group, other, mixture.temperature());
    }
    return group.mean_mass() / friction;
}

double diffusion_coefficient(const Mixture& mixture, const Totals& group) {
    return mixture.temperature() / group.mean_mass() * relaxation_time(mixture, group);
}

double mean_squared_displacement(const Mixture& mixture, const Totals& group, double duration) {
    const double memory = relaxation_time(mixture, group);
    return 2 * mixture.space.dimensions * diffusion_coefficient(mixture, group) *
           (duration + memory * std::expm1(-duration / memory));
}

}  // namespace carom::theory
