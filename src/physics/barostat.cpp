#include "physics/barostat.hpp"

#include <utility>

#include "model/flow.hpp"
#include "model/totals.hpp"

namespace carom {
namespace {

// The gain rises while the excess keeps its sign, and falls when the wall has overshot, or only
// follows noise. A wall that jitters would heat the spheres.
constexpr double gain_growth = 1.5;
constexpr int looks_before_growth = 3;
constexpr double gain_decay = 0.7;
constexpr double least_gain = 1e-4;
/// The wall's own speed changes the load on it, and beyond this it would swing for that alone.
constexpr double greatest_gain = 0.8;
/// Noise never brings it below the gain that undoes this share of a gas's excess at each look.
constexpr double least_correction = 0.015;
/// Thermal walls carry the heat off.
constexpr double least_thermal_correction = 0.12;

/// The wall should feel about this many impacts between two looks.
constexpr double fewest_impacts = 32;

/// The part of the high x wall that obstacles leave open.
double open_area(const World& world) {
    Space wider = world.space;
    wider.size.x *= 1.001;
    return (world.free_space.in(wider).volume - world.open_space().volume) /
           (wider.size.x - world.space.size.x);
}

}  // namespace

Barostat::Steering Barostat::look(const Snapshot& now, const World& world, double impulse,
                                  double step) {
    const Space& space = world.space;
    const double pressure = now.box.pressure.value_or(0);
    const double top_speed = now.box.wall_speed;
    const double elapsed = now.time - std::exchange(last_look_, now.time);
    const double area = open_area(world);
    if (now.spheres.empty() || !(area > 0)) {
        next_look_ = now.time + std::max(step, 0.01 * space.size.x / top_speed);
        return {0, space.size.x};
    }

    // Those of an ideal gas at this pressure and density.
    const auto count = static_cast<double>(now.spheres.size());
    const double mass = total_mass(now.spheres);
    const double sound_speed = std::sqrt(pressure * space.volume() / mass);
    const double spacing = length_factor(space.volume() / count, space.dimensions);
    const double impacts_take = fewest_impacts * 2 * mass / count * sound_speed / (pressure * area);
    const double wait = std::max({step, spacing / sound_speed, impacts_take});
    next_look_ = now.time + wait;
    if (elapsed <= 0) return {0, space.size.x};

    const double excess = impulse / (elapsed * area * pressure) - 1;
    recent_excess_ = (recent_excess_ + excess) / 2;
    const double wanted = gain_ * sound_speed * recent_excess_ + owed_;
    const double velocity = std::clamp(wanted, -top_speed, top_speed);
    // To forget what the limit cuts off would hold the median pressure, and not the mean.
    owed_ = std::clamp(wanted - velocity, -top_speed, top_speed);
    const int side = excess > 0 ? 1 : -1;
    streak_ = streak_ * side < 0 ? side : streak_ + side;
    if (streak_ == side) {
        // Dense or cold spheres are stiffer than an ideal gas, by about their compressibility.
        const double softness = std::min(1.0, 2 * thermal_energy(now.spheres, space) /
                                                  (space.dimensions * pressure * space.volume()));
        const double for_gas =
            (world.wall_temperature ? least_thermal_correction : least_correction) * softness *
            space.size.x / (sound_speed * wait);
        gain_ = std::max({least_gain, std::min(for_gas, greatest_gain), gain_ * gain_decay});
    } else if (velocity == wanted && std::abs(streak_) > looks_before_growth) {
        gain_ = std::min(greatest_gain, gain_ * gain_growth);
    }

    double radius = std::ranges::max(now.spheres, {}, &Particle::radius).radius;
    for (const Particle& sphere : inlet_samples(now)) radius = std::max(radius, sphere.radius);
    // A few spheres tell little of their pressure in one look.
    const double farthest = space.size.x * (velocity > 0 ? 1.1 : 0.9);
    const double limit = std::max(farthest, std::min(space.size.x, 2.02 * radius));
    return {limit == space.size.x ? 0 : velocity, limit};
}

}  // namespace carom
