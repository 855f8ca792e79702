#pragma once

#include <span>

#include "physics/stepped/grains.hpp"

namespace carom::stepped {

/// Lasting contacts that share no sphere, side by side for vector lanes. Impulses are those that
/// `a` has given `b` so far in this substep.
struct alignas(64) ContactBlock {
    static constexpr std::uint32_t lanes = 8;
    using Lanes = std::array<double, lanes>;
    using Vectors = std::array<Lanes, 3>;

    std::array<Link, lanes> links;
    std::uint32_t count;  ///< Of lanes in use.
    bool on_boundaries;   ///< All of its links are with walls or obstacles, or none is.
    bool wraps;           ///< Whether any crosses a periodic side.
    bool active;          ///< Whether any of its links may carry a load in this substep.

    // Sums over the lanes in use, after the relaxing pass.
    double total_work;
    double virial;
    double deepest_overlap;

    Lanes reach;  ///< The distance at which they touch.
    Lanes smaller_radius;
    Lanes normal_impulse;
    Vectors normal;
    Lanes gap;   ///< Negative when pressed; vast for a link that is left out.
    Lanes mass;  ///< Reduced.
    Lanes friction;
    Vectors friction_impulse;
    Lanes work;  ///< The kinetic energy that its impulses have added.
    Lanes rolling_arm;
    Lanes rolling_inertia;
    Vectors rolling_impulse;

    std::array<std::uint32_t, lanes> numbers;  ///< Of the links.
};

inline void put(Vec3 value, ContactBlock::Vectors& to, std::size_t lane) {
    for (int axis = 0; axis < 3; ++axis) to[axis][lane] = value[axis];
}

[[nodiscard]] inline Vec3 take(const ContactBlock::Vectors& from, std::size_t lane) {
    return {from[0][lane], from[1][lane], from[2][lane]};
}

/// Where free flight would take a sphere in a substep.
struct alignas(64) Sweep {
    Vec3 start;
    double margin;  ///< In radii. A link that ends closer than this takes part.
    Vec3 end;
    double unused = 0;
};

/// A wall, or the plane that touches an obstacle, as a sphere's centre sees it during a substep.
struct Facing {
    Vec3 normal;  ///< Toward it.
    double at_start;
    double at_end;
};

[[nodiscard]] inline Facing face_boundary(const Link& link, std::span<const Sweep> sweeps,
                                          const World& world, double duration) {
    const Sweep& path = sweeps[link.a];
    const auto number = static_cast<std::uint32_t>(link.b - sweeps.size());
    if (number < Wall::count) {
        const Wall wall = world.wall(static_cast<int>(number));
        return {wall.normal(), wall.gap(path.start, 0), wall.gap(path.end, 0, duration)};
    }
    // The start of a sphere that has bounced is made up, and may lie beyond a thin plate.
    const auto [distance, outward] =
        world.obstacles.clearance({number - Wall::count, link.periods()}, path.end);
    return {-outward, distance + dot(outward, path.start - path.end), distance};
}

struct ContactPass {
    enum class Kind : std::uint8_t {
        warm_start,  ///< Applies the impulses that the blocks start with.
        push,        ///< Solves with soft contacts, which push overlaps out.
        relax,       ///< Takes back the speed of pushing out, so that it adds no energy.
    };
    Kind kind = Kind::warm_start;
    bool rolling;
    double duration;
    double growth;  ///< On the last substep's impulses.

    // A spring and damper, integrated implicitly, as in Catto's soft step.
    double inverse_duration;
    double push_rate;
    double greatest_push;
    double softness;
};

/// Finds each link's normal and gap and whether it takes part, and warm starts it.
void start_contacts(std::span<ContactBlock> blocks, std::span<const Sweep> sweeps, Grains& grains,
                    const World& world, const ContactPass& pass);

/// One sequential impulse for each contact. The pushing pass marks the spheres that it supports.
/// Every vector width gives the same bits.
void solve_contacts(std::span<ContactBlock> blocks, Grains& grains, const ContactPass& pass);

}  // namespace carom::stepped
