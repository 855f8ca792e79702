#pragma once

#include <algorithm>

#include "physics/stepped/assembly.hpp"

// The force law of lasting contacts, as in the discrete element method: a spring and a dashpot
// along the normal, and springs that slip against sliding and rolling. It depends on the scene
// alone, never on the substep.

namespace carom::stepped {

/// In diameters: the normal spring is linear up to this overlap, and then hardens with the fourth
/// power, by `Spring::hardening` over the next `hardening_span`.
inline constexpr double linear_overlap = 0.006;
inline constexpr double hardening_span = 0.0035;

/// The tangential spring over the normal one. With 2/7, a pair rings alike in both directions.
inline constexpr double shear_ratio = 2.0 / 7;
// More damping than this would need shorter substeps. Along the normal, it gives a restitution of
// 0.45.
inline constexpr double greatest_damping_ratio = 0.25;
inline constexpr double shear_damping_ratio = 0.15;

// A dashpot hardly damps the slow swaying of a deep pile, or of a heavy sphere on light ones. So a
// second spring, whose force relaxes, acts beside the normal one (a standard linear solid). These
// are its stiffness over that of the linear part and of the hardening part.
inline constexpr double viscous_ratio = 0.3;
inline constexpr double hard_viscous_ratio = 0.5;
/// Times the damping ratio, the share of that second spring. Nearly elastic contacts have less.
inline constexpr double viscous_share_per_damping = 14;

/// In diameters. Friction creeps beyond this overlap, so that a blow cannot wedge a sphere deeper.
inline constexpr double creeping_overlap = 0.009;

/// Adding this many times the reach, and taking it away again, rounds an overlap to about 1e-12.
/// Otherwise the rounding of positions would set a sphere that lies at rest quivering, and two that
/// lie level would no longer meet head on.
inline constexpr double overlap_rounding = 4096;

/// How a pair lies and moves, as `a` sees it.
struct ContactGeometry {
    Vec3 normal;
    double distance;
    double overlap;
    double closing;
    /// Both spheres' radii count by this factor, so that they meet in one point.
    double arm;
    Vec3 slip;
    double rolling_radius;  ///< r₁r₂ / (r₁ + r₂).
    Vec3 rolling;           ///< The relative angular velocity.

    /// A sphere's velocity past a boundary counts without `fall`.
    ContactGeometry(const Assembly& assembly, const NeighborPair& pair, const Space& space,
                    Vec3 fall = {});
};

/// The constants of one contact.
struct Spring {
    double stiffness = 0;
    double inverse_diameter = 0;  ///< Of the smaller sphere.
    double hardening = 0;         ///< A force.
    double critical_damping = 0;
    double damping_ratio = 0;
    double friction = 0;

    /// How far an overlap is into the hardening part, in spans.
    [[nodiscard]] double excess(double overlap, double rest_overlap) const {
        const double start = std::max(rest_overlap * inverse_diameter, linear_overlap);
        return std::max(overlap * inverse_diameter - start, 0.0) * (1 / hardening_span);
    }
    [[nodiscard]] double hard_force(double overlap, double rest_overlap) const {
        const double spans = excess(overlap, rest_overlap);
        return hardening * (spans * spans) * (spans * spans);
    }
    [[nodiscard]] double hard_stiffness(double overlap, double rest_overlap) const {
        const double spans = excess(overlap, rest_overlap);
        return hardening * inverse_diameter * (4 / hardening_span) * spans * spans * spans;
    }
    [[nodiscard]] double hard_energy(double overlap, double rest_overlap) const {
        return hard_force(overlap, rest_overlap) * excess(overlap, rest_overlap) * hardening_span /
               (5 * inverse_diameter);
    }
    /// At rest, of a contact that cannot pull.
    [[nodiscard]] double force(double overlap, double rest_overlap) const {
        return stiffness * std::max(overlap - rest_overlap, 0.0) +
               hard_force(overlap, rest_overlap);
    }
    [[nodiscard]] double viscous_share() const {
        return std::min(1.0, viscous_share_per_damping * damping_ratio);
    }
    [[nodiscard]] double shear_damping() const {
        return critical_damping * (shear_ratio * shear_damping_ratio);
    }

    /// The rest overlap with which it holds this force at this overlap.
    [[nodiscard]] double rest_overlap_for(double overlap, double held) const;
    /// In all its springs. `rolling_radius` is r₁r₂ / (r₁ + r₂).
    [[nodiscard]] double energy(const ContactState& state, double rolling_radius) const;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(stiffness, inverse_diameter, hardening, critical_damping, damping_ratio, friction);
    }
};

inline double Spring::energy(const ContactState& state, double rolling_radius) const {
    const double pressed = state.overlap - state.rest_overlap;
    if (pressed <= 0) return 0;
    const double hard = hard_stiffness(state.overlap, state.rest_overlap);
    double twice =
        stiffness * pressed * pressed +
        (squared(state.shear) + squared(state.torque) / (rolling_radius * rolling_radius)) /
            (shear_ratio * (stiffness + hard));
    if (state.viscous != 0 && damping_ratio > 0) {
        // A force that is left over from a much harder spring holds little.
        const double stretch =
            std::abs(state.viscous) /
            (viscous_share() * (viscous_ratio * stiffness + hard_viscous_ratio * hard));
        twice +=
            std::abs(state.viscous) * std::min(stretch, state.viscous > 0 ? pressed : pressed / 4);
    }
    return twice / 2 + (hard > 0 ? hard_energy(state.overlap, state.rest_overlap) : 0);
}

/// The units of the contacts that are kept in floats, so that no scene's scale is out of their
/// range. They are powers of two, so converting rounds nothing.
struct ContactUnits {
    double length = 1;
    double time = 1;
    double speed = 1;
    double damping = 1;
    double stiffness = 1;
    double force = 1;
    double energy = 1;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(length, time, speed, damping, stiffness, force, energy);
    }
};

/// The stiffness of a scene's contacts, from the loads and the speeds that the scene can bring.
class ContactModel {
public:
    ContactModel() = default;
    ContactModel(const World& world, const Snapshot& state);

    [[nodiscard]] Spring spring(const Assembly& assembly, const NeighborPair& pair,
                                const ContactLaw& law) const;

    /// Keeps it at least as stiff as `earlier`, whose contacts it takes over, unless that was made
    /// for a much faster drive.
    void follow(const ContactModel& earlier, bool was_driven);

    [[nodiscard]] ContactUnits units() const;
    /// The angular frequency of the smallest sphere on a contact with its like.
    [[nodiscard]] double frequency() const;
    /// The same for the sphere and the contact that make it highest.
    [[nodiscard]] double top_frequency() const;
    /// Of the viscous force.
    [[nodiscard]] double relaxation_time() const;
    /// The linear springs can stop this speed. Whatever closes faster is an impact.
    [[nodiscard]] double top_contact_speed() const;
    /// A lasting contact takes this speed without an impact, even when it carries no load.
    [[nodiscard]] double gentle_speed() const;
    /// The force with which an ordinary sphere is pressed to the end of its linear spring.
    [[nodiscard]] double ordinary_load() const { return load_per_mass_ * ordinary_mass_; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(load_per_mass_, greatest_load_, ordinary_mass_, least_mass_, least_diameter_,
                layers_, gravity_, given_stiffness_, sticky_);
    }

private:
    [[nodiscard]] double mass_for(double lighter_mass) const;
    [[nodiscard]] double load_per_mass_in(const Snapshot& state) const;

    double load_per_mass_ = 1;
    double greatest_load_ = 0;
    double ordinary_mass_ = 1;
    double least_mass_ = 1;
    double least_diameter_ = 1;
    double layers_ = 1;
    double gravity_ = 0;
    double given_stiffness_ = 0;  // By the scene, or 0.
    bool sticky_ = false;
};

/// In radii. Spheres do not bounce apart by less, against what presses them together.
inline constexpr double least_hop = 3e-4;

}  // namespace carom::stepped
