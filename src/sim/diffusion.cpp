#include "sim/diffusion.hpp"

#include "model/totals.hpp"

namespace carom {

std::optional<double> self_diffusion(std::span<const Particle> spheres,
                                     std::span<const Vec3> origins, const Space& space,
                                     double duration) {
    constexpr std::size_t fewest_spheres = 32;
    constexpr double fewest_relaxation_times = 10;
    const Vec3 along(space.periodic);
    if (spheres.size() < fewest_spheres || along == Vec3{0}) return std::nullopt;
    const auto moved = [&](std::size_t i) { return space.unwrapped(spheres[i]) - origins[i]; };
    Vec3 shift{0};
    for (std::size_t i = 0; i < spheres.size(); ++i) shift += spheres[i].mass * moved(i);
    shift /= total_mass(spheres);
    const Vec3 drift = periodic_drift(spheres, space);

    // Mean squares, for one axis.
    const double share = 1 / (static_cast<double>(spheres.size()) * dot(along, along));
    double displacement = 0;
    double velocity = 0;
    double diameter = 0;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        displacement += share * squared(along * (moved(i) - shift));
        velocity += share * squared(along * (spheres[i].velocity - drift));
        diameter += share * squared(along * (2 * spheres[i].radius));
    }
    if (!(displacement >= diameter && velocity > 0)) return std::nullopt;

    // Langevin's: displacement = 2 D (duration − τ), where τ = D / velocity is spent in flight.
    const double discriminant = duration * duration - 2 * displacement / velocity;
    if (!(discriminant > 0)) return std::nullopt;
    const double constant = displacement / (duration + std::sqrt(discriminant));
    if (duration < fewest_relaxation_times * constant / velocity) return std::nullopt;
    return constant;
}

}  // namespace carom
