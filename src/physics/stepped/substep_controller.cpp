#include "physics/stepped/substep_controller.hpp"

namespace carom::stepped {
namespace {

constexpr double frame = 1.0 / 60;
constexpr double earth_gravity = 9.81;

// Overlaps, in diameters.
constexpr double urgent_overlap = 0.032;
constexpr double lasting_overlap = 0.009;
constexpr double negligible_overlap = 0.005;
/// In radii.
constexpr double push_in_a_step = 0.01;
constexpr double greatest_refinement = 256;

/// A sixtieth of a second for a ball a metre across on Earth, and the same share of any other fall.
double falling_step(double diameter, double gravity) {
    return frame * std::sqrt(diameter * earth_gravity / gravity);
}

}  // namespace

double default_step(const World& world, std::span<const Particle> spheres) {
    if (spheres.empty()) return frame;
    const auto count = static_cast<double>(spheres.size());
    double diameter = 0;
    double squared_speed = 0;
    for (const Particle& sphere : spheres) {
        diameter += 2 * sphere.radius / count;
        squared_speed +=
            std::max(squared(sphere.velocity), world.squared_kick(sphere.mass)) / count;
    }
    const double gravity = length(world.gravity);
    double step = frame;
    // In a thin gas, little happens while a sphere crosses its own diameter.
    const double spacing = length_factor(world.space.volume() / count, world.space.dimensions);
    if (squared_speed > 0)
        step = std::clamp(spacing / 8, diameter, 16 * diameter) / std::sqrt(squared_speed) / 32;
    if (gravity > 0)
        step = std::min(falling_step(diameter, gravity), squared_speed > 0 ? 32 * step : HUGE_VAL);
    // A slow scene still takes finer steps than it needs, so that ordinary times are not rounded
    // away.
    step = std::min(step, std::max(frame, step / 8));
    return std::ldexp(frame, std::ilogb(step / frame * std::numbers::sqrt2));
}

SubstepController::SubstepController(double step, int fewest, double gravity,
                                     double smallest_radius, std::size_t spheres)
    : step_(step), fewest_(fewest) {
    double natural_step = step;
    if (gravity > 0) {
        natural_step = falling_step(2 * smallest_radius, gravity);
        // A heap damps its own ringing. A few spheres in a column do not, and cost little to
        // refine.
        const double refinement =
            std::clamp(std::sqrt(400 / static_cast<double>(spheres)), 1.0, 4.0);
        fewest_ = std::max(fewest_, std::round(4 * refinement * step / natural_step));
    }
    count_ = fewest_;
    greatest_push_ = push_in_a_step * smallest_radius / natural_step;
}

void SubstepController::change_to(double count) {
    count_ = std::clamp(count, fewest_, fewest_ * greatest_refinement);
    too_deep_for_ = shallow_for_ = unchanged_for_ = 0;
}

void SubstepController::observe(double deepest_overlap, double duration) {
    const double substeps = duration / substep();
    unchanged_for_ += substeps;
    too_deep_for_ = deepest_overlap > lasting_overlap ? too_deep_for_ + substeps : 0;
    shallow_for_ = deepest_overlap < negligible_overlap ? shallow_for_ + substeps : 0;
    // Overlaps take some tens of substeps to follow a change. The gap between the limits keeps a
    // resting pile from being stiffened and softened in turn.
    const double patience = deepest_overlap > 1.25 * urgent_overlap ? 2 : 30;
    if (deepest_overlap > urgent_overlap && unchanged_for_ > patience) {
        change_to(std::ceil(count_ * 1.15));
    } else if (too_deep_for_ > 200) {
        // A lasting overlap goes with the square of the substep.
        change_to(std::ceil(count_ * std::sqrt(deepest_overlap / lasting_overlap)));
    } else if (shallow_for_ > 100) {
        change_to(std::floor(count_ / 1.1));
    }
}

}  // namespace carom::stepped
