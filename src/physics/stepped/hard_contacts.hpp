#pragma once

#include <span>

#include "physics/stepped/contact_model.hpp"

// At any time a few contacts of a pile in motion are pressed into their hardening part, and there
// they are many times stiffer than the rest. Velocity Verlet would need shorter substeps for all
// spheres on their account. So most of that stiffness is integrated implicitly, by Newmark's method
// with β = 1/4: a force counts as the mean of its values at the last, the present and the next
// substep, weighted 1 : 2 : 1. That is of second order too, is stable at any stiffness, and changes
// no force that is steady.

namespace carom::stepped {

/// A contact that is partly implicit, as the force law has just left it. `a` exerts these on `b`.
struct HardContact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Spring spring;
    double implicit_share = 0;  ///< Of the hardening part.
    // As in `ContactGeometry` and `ContactState`.
    Vec3 normal{0};
    double arm = 0;
    double overlap = 0;
    double rest_overlap = 0;
    double closing = 0;
    Vec3 slip{0};
    double normal_force = 0;
    Vec3 shear{0};
    Vec3 last_shear{0};

    // What the mean adds.
    double added_normal = 0;
    Vec3 added_shear{0};
};

/// A contact with a lower damping ratio stays explicit, as nothing would absorb the errors of
/// longer substeps. This is that of a restitution of 0.85.
inline constexpr double least_implicit_damping = 0.05;

/// Whether so many hard contacts among so many in all are better made implicit. Where they are
/// common, as under very heavy spheres, short substeps cost less.
[[nodiscard]] bool are_few(std::uint64_t hard, std::uint64_t all, bool were_few);

/// The share of a hardening spring that stays explicit, and so limits the substep.
[[nodiscard]] double explicit_share_for(const ContactLaws& laws);

/// Adds to the loads what the implicit mean adds to these contacts' forces, for substeps of this
/// length. Returns its part of the virial.
Mat3 add_implicit_forces(std::span<HardContact> contacts, Assembly& assembly, Vec3 gravity,
                         double substep);

}  // namespace carom::stepped
