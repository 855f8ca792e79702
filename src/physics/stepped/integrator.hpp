#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/float_bodies.hpp"

// Velocity Verlet, for the spheres that are awake or pinned. The lasting contacts give half a kick
// before and after each flight. Gravity acts during the flight, which is thus a true parabola.

namespace carom::stepped {

/// The kinetic energy that the lasting contacts give in a kick is a quadratic in its length.
struct KickWork {
    double linear = 0;
    double quadratic = 0;

    /// With a negative time, the opposite of what a kick that has just ended gave.
    [[nodiscard]] double over(double time) const { return time * (linear + quadratic * time / 2); }
};

/// Gives the spheres their accelerations for this time, and copies their flights.
void kick(Assembly& assembly, double time, FloatBodies& flights, const Workers& workers);

/// Moves the spheres, and empties their loads.
void fly(Assembly& assembly, Vec3 gravity, double duration, const Workers& workers);

struct MotionSummary {
    KickWork kick;  ///< From the velocities after the closing kick.
    Vec3 momentum{0};
    Mat3 momentum_flux{0};  ///< Σ m v ⊗ v.

    // The greatest of any sphere, over its mass.
    double stiffness = 0;
    double damping = 0;
    /// The same as is shared by many neighbours, such as those in a crystal.
    double common_stiffness = 0;
    bool skin_spent = false;  ///< By any sphere, in the next substep.

    template <class Archive>
    void serialize(Archive& archive) {
        archive(kick.linear, kick.quadratic, momentum, momentum_flux, stiffness, damping,
                common_stiffness, skin_spent);
    }
};

/// Turns the loads into accelerations, and gives them for the time `kick`. `next` is the longest
/// that the next substep can be.
MotionSummary close_substep(Assembly& assembly, Vec3 gravity, double kick, double next,
                            const Workers& workers);

}  // namespace carom::stepped
