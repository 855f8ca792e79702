#pragma once

#include <span>

#include "base/parallel.hpp"
#include "physics/stepped/grains.hpp"

// The parts of a substep that take each sphere by itself, in their order.

namespace carom::stepped {

struct MotionSummary {
    double kinetic_energy = 0;  ///< Of translation.
    double top_speed = 0;
    bool skin_spent = false;  ///< By any sphere, after `duration` of free flight.
};

/// Sets every sphere's course.
MotionSummary summarize_motion(Grains& grains, Vec3 gravity, double duration,
                               const Workers& workers);

/// Gives gravity's kick, and the last substep's `reactions` times `growth`. In their place it
/// leaves the motions as they were between the two.
void warm_start(Grains& grains, Vec3 kick, double growth, std::span<Motion> reactions,
                const Workers& workers);

/// Also marks the spheres that contacts hold, and returns their mass.
double move_spheres(Grains& grains, Vec3 kick, double duration, const Workers& workers);

/// Notes what each sphere's contacts have done to it since `warm_start`, and returns the kinetic
/// energy that they added.
double note_reactions(const Grains& grains, std::span<Motion> reactions, const Workers& workers);

}  // namespace carom::stepped
