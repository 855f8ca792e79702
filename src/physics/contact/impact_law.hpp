#pragma once

#include "base/random.hpp"
#include "model/contact_law.hpp"
#include "physics/boundaries/surface.hpp"

// The one law of impacts, which both solvers use. Spheres are solid: I = 2mr²/5.

namespace carom {

/// A sphere as an impact sees it.
struct Impactor {
    Vec3 velocity;
    Vec3 rim;  ///< Spin times radius.
    double mass;
};

/// What an impact did.
struct Exchange {
    Vec3 impulse{0};  ///< Given by the first sphere to the second, or to the wall.
    double dissipated = 0;
    double added = 0;  ///< The work of a moving wall, or the heat of a thermal one.
    /// The second's velocity less the first's, before plus after; a boundary's counts as 0. With
    /// the impulse it gives the change of the kinetic stress.
    Vec3 velocity_sum{0};
};

/// The factor on `offset` that gives `normal_impulse`.
[[nodiscard]] inline double normal_strength(Vec3 offset, Vec3 relative_velocity, double mass_a,
                                            double mass_b, double restitution) {
    const double approach = std::min(0.0, dot(offset, relative_velocity));
    // The true offset, and no rounded reduced mass: either shortcut would bias every impact the
    // same way, and the energy would drift.
    const double square = squared(offset);
    return -(1 + restitution) * approach / (square / mass_a + square / mass_b);
}

/// The impulse that the first of two smooth spheres gives the second, `offset` away.
[[nodiscard]] inline Vec3 normal_impulse(Vec3 offset, Vec3 relative_velocity, double mass_a,
                                         double mass_b, double restitution) {
    return offset * normal_strength(offset, relative_velocity, mass_a, mass_b, restitution);
}

Exchange collide(Impactor& a, Impactor& b, Vec3 offset, const ContactLaw& law);

/// Off a boundary, which the sphere leaves at no less than `least_speed`.
Exchange bounce(Impactor& sphere, const Surface& surface, const ContactLaw& law,
                double least_speed = 0);

/// Sends a sphere off a boundary as if it came from a gas at that temperature.
Exchange thermalize(Impactor& sphere, const Surface& surface, double temperature, int dimensions,
                    Random random);

/// An orientation after spinning for a while.
[[nodiscard]] glm::quat turned(glm::quat orientation, Vec3 spin, double duration);

}  // namespace carom
