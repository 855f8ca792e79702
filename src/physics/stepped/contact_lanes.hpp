#pragma once

#include <span>

#include "physics/stepped/float_bodies.hpp"
#include "physics/stepped/hard_contacts.hpp"

namespace carom::stepped {

/// Lasting contacts side by side, for vector lanes. The members are those of `Spring` and
/// `ContactState`, in `ContactUnits`. A spare lane repeats a pair, with no stiffness.
///
/// Floats suffice for the force law, whose errors are then some 1e-7 of each force. Differences of
/// positions, and the sums of forces, are taken in doubles.
struct alignas(64) ContactBlock {
    static constexpr std::uint32_t lanes = 8;
    using Lanes = std::array<float, lanes>;
    using Vectors = std::array<Lanes, 3>;
    struct Slots {
        std::uint32_t a;
        std::uint32_t b;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(a, b);
        }
    };

    std::array<Slots, lanes> slots;
    std::array<std::uint32_t, lanes> numbers;  ///< Of the pairs.
    std::uint32_t count;                       ///< Of lanes in use.
    bool on_boundaries;                        ///< All of its pairs are with ghosts, or none is.
    bool wraps;                                ///< Whether any crosses a periodic side.

    alignas(32) Lanes stiffness;
    Lanes inverse_diameter;
    Lanes critical_damping;
    Lanes damping_ratio;
    Lanes friction;
    Lanes overlap;
    Lanes rest_overlap;
    Lanes viscous;
    Lanes normal;
    Vectors shear;
    // Seldom read.
    Lanes hardening;
    Vectors periods;

    [[nodiscard]] Spring spring_in(std::size_t lane, const ContactUnits& units) const {
        return {stiffness[lane] * units.stiffness,
                inverse_diameter[lane] / units.length,
                hardening[lane] * units.force,
                critical_damping[lane] * units.damping,
                damping_ratio[lane],
                friction[lane]};
    }
    [[nodiscard]] static Vec3 vector_in(const Vectors& vectors, std::size_t lane) {
        return {vectors[0][lane], vectors[1][lane], vectors[2][lane]};
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(slots, numbers, count, on_boundaries, wraps, stiffness, inverse_diameter,
                critical_damping, damping_ratio, friction, overlap, rest_overlap, viscous, normal,
                shear, hardening, periods);
    }
};

/// The rest of a block's contacts, where something resists rolling.
struct alignas(32) RollingBlock {
    ContactBlock::Lanes radius;  ///< r₁r₂ / (r₁ + r₂).
    ContactBlock::Lanes friction;
    ContactBlock::Vectors torque;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(radius, friction, torque);
    }
};

/// What one evaluation of the forces works with.
struct ForcePass {
    const Body* bodies;
    const Spin* spins;
    const FloatBody* flights;
    Load* loads;
    double elapsed;  ///< Since the last one.
    /// What gravity has added to the velocities since the middle of the flight. The springs must
    /// see how far a sphere has really moved past a boundary.
    Vec3 fall;
    Vec3 whole_fall;    ///< Since its start, which is when `flights` have their velocities.
    double relaxation;  ///< The share of a viscous force that is left after that time.
    /// How much a contact's springs count in `Load::stiffness`.
    double stiffness_weight;
    double explicit_share;  ///< See `explicit_share_for`.
    bool may_be_implicit;
    Ghost* ghosts;  ///< Null unless a boundary spins.
    std::uint32_t first_ghost_slot;
    Vec3 period;

    [[nodiscard]] Ghost& ghost_in(std::uint32_t slot) const {
        return ghosts[slot - first_ghost_slot];
    }
};

/// What an evaluation found.
struct ForceSummary {
    Mat3 virial{0};  ///< Σ offset ⊗ force, over pairs of spheres.
    /// Over the smaller diameter, and without what a contact was given at the start.
    double deepest_overlap = 0;
    std::uint64_t hard_contacts = 0;  ///< Whether they were implicit or not.
    bool any_touching = false;

    void add(const ForceSummary& part) {
        virial += part.virial;
        deepest_overlap = std::max(deepest_overlap, part.deepest_overlap);
        hard_contacts += part.hard_contacts;
        any_touching |= part.any_touching;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(virial, deepest_overlap, hard_contacts, any_touching);
    }
};

/// Adds the contacts' forces to the loads. `rolling` has as many blocks, or none. Every vector
/// width gives the same bits. Contacts that are partly implicit are appended to `hard`.
ForceSummary add_contact_forces(std::span<ContactBlock> blocks, std::span<RollingBlock> rolling,
                                const ContactUnits& units, const ForcePass& pass,
                                std::vector<HardContact>& hard);

/// As `Spring::energy`, summed.
[[nodiscard]] double energy_in(std::span<const ContactBlock> blocks,
                               std::span<const RollingBlock> rolling, const ContactUnits& units);

}  // namespace carom::stepped
