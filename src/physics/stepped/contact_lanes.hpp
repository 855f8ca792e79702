#pragma once

#include <span>

#include "physics/stepped/grains.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

/// Supported spheres this close, in radii, are taken into the solution before they touch.
inline constexpr double contact_margin = 0.03;

/// Lasting contacts that share no sphere, side by side for vector lanes. Impulses are those that
/// `a` has given `b` so far in this substep.
struct alignas(64) ContactBlock {
    static constexpr std::uint32_t lanes = 8;
    using Lanes = std::array<double, lanes>;
    using Vectors = std::array<Lanes, 3>;

    std::array<NeighborPair, lanes> pairs;
    std::uint32_t count;  ///< Of lanes in use.
    bool on_boundaries;   ///< All of its pairs are with walls or obstacles, or none is.
    bool wraps;           ///< Whether any crosses a periodic side.
    bool active;          ///< Whether any of its pairs carries a load, or may in this substep.

    // A spare lane repeats a pair, but has no mass.
    alignas(64) Lanes reach;  ///< The distance at which they touch.
    Lanes smaller_radius;
    Lanes normal_impulse;
    Vectors normal;
    Lanes mass;  ///< Reduced.
    Lanes friction;
    Vectors friction_impulse;
    Lanes overlap;  ///< Over the smaller diameter.

    /// Starts fetching what packing and unpacking touch.
    void warm() const {
        prefetch(&pairs);
        prefetch(&count);
        for (const Lanes* part : {&reach, &smaller_radius, &normal_impulse, &mass, &friction})
            prefetch(part);
        for (const Lanes& part : friction_impulse) prefetch(&part);
    }
};

/// The rest of a block's contacts, where something resists rolling.
struct alignas(64) RollingBlock {
    ContactBlock::Lanes inverse_radius_a;
    ContactBlock::Lanes inverse_radius_b;
    ContactBlock::Lanes arm;
    ContactBlock::Lanes inertia;
    ContactBlock::Vectors impulse;
};

struct Blocks {
    std::span<ContactBlock> sliding;
    std::span<RollingBlock> rolling;  ///< As many, or none.
};

inline void put(Vec3 value, ContactBlock::Vectors& to, std::size_t lane) {
    for (int axis = 0; axis < 3; ++axis) to[axis][lane] = value[axis];
}

[[nodiscard]] inline Vec3 take(const ContactBlock::Vectors& from, std::size_t lane) {
    return {from[0][lane], from[1][lane], from[2][lane]};
}

/// What the passes over the contacts in one substep work with. Every vector width gives the same
/// bits.
struct ContactPass {
    const World& world;
    const Grains& grains;
    const Course* courses;
    Motion* motions;
    double duration;
    double growth;  ///< On the last substep's impulses.

    // A spring and damper, integrated implicitly, as in Catto's soft step.
    double inverse_duration;
    double push_rate;
    double greatest_push;
    double softness;
};

/// Gives the spheres the impulses of blocks that have just been packed.
void apply_loads(Blocks blocks, const ContactPass& pass);

/// Finds which pairs take part, and gives each one sequential impulse, as a soft contact that
/// pushes overlap out. The spheres must already have had the last impulses, times the growth.
void push_contacts(Blocks blocks, const ContactPass& pass);

/// Takes back the speed of pushing out, so that it adds no energy. Books the virial.
Strain relax_contacts(Blocks blocks, const ContactPass& pass, SubstepTotals& totals);

}  // namespace carom::stepped
