#include "physics/stepped/substep_controller.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"

namespace carom::stepped {
namespace {

constexpr double frame = 1.0 / 60;
constexpr double earth_gravity = 9.81;

/// A slow scene's step doubles whenever this many of them have passed.
constexpr std::int64_t steps_before_doubling = 2048;

/// The share of the stable substep that is taken.
constexpr double stability_margin = 0.98;
/// A substep that followed every tremor of the stiffness could feed it.
constexpr double greatest_growth = 1.03;
constexpr double greatest_refinement = 64;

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

StepClock::StepClock(double start, double step, bool is_default)
    : start_(start), full_step_(step), step_(is_default ? std::min(step, frame) : step) {}

void StepClock::check_resolution() const {
    if (start_ + step_ / 16 == start_) {
        throw Error(
            fmt::format("a step of {:g} is lost in rounding at time {:g}, so the clock "
                        "cannot advance; start the scene at a time nearer to 0",
                        step_, start_));
    }
}

bool StepClock::has_reached(double time) const {
    return static_cast<double>(steps_) >= std::round((time - start_) / step_);
}

double StepClock::part_of_step(double longest) const {
    const double left = step_ - into_step_;
    return left / std::max(1.0, std::ceil(left / longest - 1e-6));
}

bool StepClock::pass(double duration) {
    into_step_ += duration;
    if (into_step_ < step_ * (1 - 1e-12)) return false;
    into_step_ = 0;
    if (++steps_ == steps_before_doubling && step_ < full_step_) {
        steps_ /= 2;
        step_ *= 2;
    }
    return true;
}

SubstepController::SubstepController(const ContactModel& model, const ContactLaws& laws)
    // A bond that has just been made is as stiff as three contacts.
    : top_frequency_(model.top_frequency() * (laws.any_stick() ? std::numbers::sqrt3 : 1)),
      // Where nothing is lost, nothing absorbs the errors of integration either.
      refinement_(!laws.any_loss()     ? 8
                  : laws.any_elastic() ? 2
                                       : 1),
      stable_(limit(0, 0)) {}

/// Velocity Verlet is stable while λh² + 2βh < 4, for the stiffness λ and the damping β of each
/// mode, over its mass. A sphere's sums over its contacts come close to those of the fastest mode
/// that it takes part in, once two more contacts are allowed for.
double SubstepController::limit(double stiffness, double damping) const {
    const double lambda = stiffness + 2 * (1 + viscous_ratio) * top_frequency_ * top_frequency_;
    const double beta = damping + 2 * std::numbers::sqrt2 * greatest_damping_ratio * top_frequency_;
    return stability_margin / refinement_ * 4 / (beta + std::sqrt(beta * beta + 4 * lambda));
}

double SubstepController::next_at_most() const {
    return stable_ * greatest_growth;
}

void SubstepController::observe(const MotionSummary& motion) {
    // A sphere with many contacts rings fastest if its neighbours have as many. In a disordered
    // pile they have not, and about three of its contacts need not count.
    const double alone =
        motion.stiffness - std::min(motion.stiffness / 3, 3 * top_frequency_ * top_frequency_);
    const double stiffness = std::clamp(1.1 * motion.common_stiffness, alone, motion.stiffness);
    const double share = stiffness > 0 ? stiffness / motion.stiffness : 0;
    stable_ = std::min(limit(stiffness, share * motion.damping), next_at_most());
}

bool SubstepController::refine() {
    if (refinement_ >= greatest_refinement) return false;
    refinement_ *= 2;
    stable_ /= 2;
    return true;
}

}  // namespace carom::stepped
