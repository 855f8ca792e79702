#include "physics/stepped/contact_lanes.hpp"

#include <numeric>

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/contact_lanes.cpp"
#include <hwy/foreach_target.h>

#include "physics/stepped/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

using Lanes = ContactBlock::Lanes;
using Vectors = ContactBlock::Vectors;

HWY_INLINE Real load(const Lanes& from, std::size_t lane) {
    return hn::Load(tag, &from[lane]);
}
HWY_INLINE Real3 load(const Vectors& from, std::size_t lane) {
    return {load(from[0], lane), load(from[1], lane), load(from[2], lane)};
}
HWY_INLINE void store(Real value, Lanes& to, std::size_t lane) {
    hn::Store(value, tag, &to[lane]);
}
HWY_INLINE void store(const Real3& value, Vectors& to, std::size_t lane) {
    store(value.x, to[0], lane);
    store(value.y, to[1], lane);
    store(value.z, to[2], lane);
}

/// The factor that cuts a vector down to a length, as Coulomb's law does.
HWY_INLINE Real factor_within(const Real3& vector, Real limit) {
    const Real size = hn::Sqrt(dot(vector, vector));
    return hn::IfThenElse(size > limit, limit / size, all(1));
}

/// What the hardening part of the springs adds. The defaults are those of the linear part.
struct Hardening {
    Real force = all(0);
    Real force_gained = all(0);  // Since the last substep.
    Real stiffness = all(0);
    Real coming_stiffness = all(0);
    Real shear_kept = all(1);
};

HWY_INLINE Hardening hardening_of(const ContactBlock& block, std::size_t lane, Real overlap,
                                  Real closing, const ForcePass& pass) {
    const Real inverse_diameter = load(block.inverse_diameter, lane);
    const Real before = load(block.overlap, lane);
    const Real coming = overlap + hn::Max(closing, all(0)) * all(2 * pass.elapsed);
    if (hn::AllFalse(tag, hn::Max(before, coming) * inverse_diameter > all(linear_overlap)))
        return {};

    const Real hardening = load(block.hardening, lane);
    const Real start =
        hn::Max(load(block.rest_overlap, lane) * inverse_diameter, all(linear_overlap));
    const auto excess = [&](Real depth) {
        return hn::Max(depth * inverse_diameter - start, all(0)) * all(1 / hardening_span);
    };
    const auto force = [&](Real spans) { return hardening * (spans * spans) * (spans * spans); };
    const auto stiffness = [&](Real spans) {
        return hardening * inverse_diameter * all(4 / hardening_span) * spans * spans * spans;
    };
    const Real now = excess(overlap);
    const Real last = excess(before);
    // A tangential spring that softens lets go in proportion, or it would gain energy.
    const Real linear = load(block.stiffness, lane);
    const Real kept =
        hn::IfThenElse(now < last, (linear + stiffness(now)) / (linear + stiffness(last)), all(1));
    const auto creeps = now > all((creeping_overlap - linear_overlap) / hardening_span);
    return {force(now), force(now) - force(last), stiffness(now), stiffness(excess(coming)),
            hn::IfThenElse(creeps, kept * all(pass.relaxation), kept)};
}

HWY_INLINE Real normal_force(ContactBlock& block, std::size_t lane, Real overlap, Real closing,
                             const Hardening& hard, hn::Mask<Tag> touching, const ForcePass& pass) {
    const Real stiffness = load(block.stiffness, lane);
    const Real ratio = load(block.damping_ratio, lane);
    const Real rest = load(block.rest_overlap, lane);
    const Real elastic = hn::IfThenElseZero(touching, stiffness * (overlap - rest) + hard.force);
    const Real share = hn::Min(all(1), all(viscous_share_per_damping) * ratio);
    const Real gained = all(viscous_ratio) * stiffness * (overlap - load(block.overlap, lane)) +
                        all(hard_viscous_ratio) * hard.force_gained;
    const Real most = share * elastic;
    const Real viscous = hn::Min(
        hn::Max(load(block.viscous, lane) * all(pass.relaxation) + share * gained, hn::Neg(most)),
        all(viscous_ratio) * most);
    const Real damping = ratio * load(block.critical_damping, lane) * closing;
    const Real force = hn::IfThenElseZero(touching, hn::Max(elastic + viscous + damping, all(0)));
    store(overlap, block.overlap, lane);
    store(hn::IfThenElse(touching, rest, hn::Max(overlap, all(0))), block.rest_overlap, lane);
    // Rounded, or it would decay into subnormal numbers, which some processors are slow at.
    store((viscous + elastic) - elastic, block.viscous, lane);
    store(force, block.normal, lane);
    return force;
}

/// A spring and a dashpot that slip together at `limit`. Returns their force.
HWY_INLINE Real3 resist(Real3 spring, const Real3& slip, Real stiffness, Real damping, Real limit,
                        Vectors& kept, std::size_t lane, const ForcePass& pass) {
    spring = spring - scaled(slip, stiffness * all(pass.elapsed));
    const Real3 force = spring - scaled(slip, damping);
    const Real factor = factor_within(force, limit);
    store(scaled(spring, factor), kept, lane);
    return scaled(force, factor);
}

HWY_INLINE Real3 ghost_spins(const ContactBlock& block, std::size_t lane, const ForcePass& pass) {
    alignas(64) Vectors spins;
    for (std::size_t i = lane; i < lane + width; ++i) {
        for (int axis = 0; axis < 3; ++axis)
            spins[axis][i] = pass.ghost_in(block.slots[i].b).spin[axis];
    }
    return load(spins, lane);
}

HWY_INLINE void give_ghosts(const Real3& torque, const ContactBlock& block, std::size_t lane,
                            const ForcePass& pass) {
    alignas(64) Vectors torques;
    store(torque, torques, lane);
    for (std::size_t i = lane; i < std::min<std::size_t>(lane + width, block.count); ++i)
        pass.ghost_in(block.slots[i].b).torque = {torques[0][i], torques[1][i], torques[2][i]};
}

HWY_INLINE void resist_rolling(const ContactBlock& block, RollingBlock& rolling, std::size_t lane,
                               Real stiffness, Real kept, const ForcePass& pass) {
    const ContactBlock::Slots* const slots = &block.slots[lane];
    Real3 relative = gather_vectors([&](auto lanes, std::size_t i, std::size_t first) {
        const Spin& a = pass.spins[slots[i].a];
        const Spin& b = pass.spins[slots[i].b];
        return hn::Load(lanes, &b.rim.x + first) * hn::Set(lanes, b.inverse_radius) -
               hn::Load(lanes, &a.rim.x + first) * hn::Set(lanes, a.inverse_radius);
    });
    const bool may_spin = block.on_boundaries && pass.ghosts;
    if (may_spin) relative = relative + ghost_spins(block, lane, pass);
    const Real radius = load(rolling.radius, lane);
    const Real damping =
        all(shear_ratio * shear_damping_ratio) * load(block.critical_damping, lane);
    const Real3 torque = resist(scaled(load(rolling.torque, lane), kept), relative,
                                stiffness * radius * radius, damping * radius * radius,
                                load(rolling.friction, lane) * radius * load(block.normal, lane),
                                rolling.torque, lane, pass);
    if (may_spin) give_ghosts(torque, block, lane, pass);
    const Columns rows{{all(0), all(0), all(0)}, all(0), torque, all(0)};
    scatter(rows, block.count - std::min<std::size_t>(lane, block.count),
            [&](std::size_t i, std::size_t first, Real part) {
                if (first + width <= row_size / 2) return;
                Load& a = pass.loads[slots[i].a];
                Load& b = pass.loads[slots[i].b];
                set_part(a, first,
                         part_of(a, first) - part * all(pass.spins[slots[i].a].inverse_radius));
                set_part(b, first,
                         part_of(b, first) + part * all(pass.spins[slots[i].b].inverse_radius));
            });
}

/// What one stage of a block's evaluation hands to the next.
struct alignas(64) Scratch {
    Vectors offset;
    Vectors normal;
    Vectors slip;
    Lanes overlap;
    Lanes closing;
    Lanes arm;

    Vectors force;
    Vectors moment;
    Lanes stiffness;
    Lanes damping;
    Lanes shear_stiffness;
    Lanes shear_kept;
};

/// Sums by lane, since a sum across a vector would depend on its width.
struct alignas(64) LaneTotals {
    std::array<Vectors, 3> virial{};
    Lanes deepest{};
    Lanes stiffest{};
};

/// As `ContactGeometry`.
HWY_INLINE void measure(const ContactBlock& block, std::size_t lane, const ForcePass& pass,
                        Scratch& scratch) {
    const ContactBlock::Slots* const slots = &block.slots[lane];
    auto [offset, reach, velocity, mobility] = relative_bodies(pass.bodies, slots);
    if (block.wraps) offset = offset + load(block.shift, lane);
    if (block.on_boundaries)
        velocity = velocity + Real3{all(pass.fall.x), all(pass.fall.y), all(pass.fall.z)};
    const Real3 rims = gather_vectors([&](auto lanes, std::size_t i, std::size_t first) {
        return hn::Load(lanes, &pass.spins[slots[i].a].rim.x + first) +
               hn::Load(lanes, &pass.spins[slots[i].b].rim.x + first);
    });
    const Real distance = hn::Sqrt(dot(offset, offset));
    const Real3 normal = scaled(offset, all(1) / distance);
    const Real large = reach * all(overlap_rounding);
    const Real closing = hn::Neg(dot(velocity, normal));
    const Real arm = distance / reach;
    store(offset, scratch.offset, lane);
    store(normal, scratch.normal, lane);
    store(velocity + scaled(normal, closing) - scaled(cross(rims, normal), arm), scratch.slip,
          lane);
    store((reach - distance + large) - large, scratch.overlap, lane);
    store(closing, scratch.closing, lane);
    store(arm, scratch.arm, lane);
}

HWY_INLINE void apply_law(ContactBlock& block, std::size_t lane, const ForcePass& pass,
                          Scratch& scratch, LaneTotals& totals) {
    const Real overlap = load(scratch.overlap, lane);
    const Real closing = load(scratch.closing, lane);
    const Real rest = load(block.rest_overlap, lane);
    const auto touching = overlap > rest;
    const Hardening hard = hardening_of(block, lane, overlap, closing, pass);
    const Real pressing = normal_force(block, lane, overlap, closing, hard, touching, pass);

    const Real3 normal = load(scratch.normal, lane);
    const Real linear = load(block.stiffness, lane);
    const Real stiffness = all(shear_ratio) * (linear + hard.stiffness);
    const Real damping = all(shear_damping_ratio) * load(block.critical_damping, lane);
    const Real3 shear = load(block.shear, lane);
    const Real3 gripping =
        resist(scaled(shear - scaled(normal, dot(shear, normal)), hard.shear_kept),
               load(scratch.slip, lane), stiffness, all(shear_ratio) * damping,
               load(block.friction, lane) * pressing, block.shear, lane, pass);
    store(scaled(normal, pressing) + gripping, scratch.force, lane);
    store(scaled(cross(gripping, normal), load(scratch.arm, lane)), scratch.moment, lane);

    const Real weight = hn::IfThenElseZero(touching, all(pass.stiffness_weight));
    store(weight * linear + all(2 * (1 + hard_viscous_ratio)) * hard.coming_stiffness,
          scratch.stiffness, lane);
    store(weight * damping, scratch.damping, lane);
    store(stiffness, scratch.shear_stiffness, lane);
    store(hard.shear_kept, scratch.shear_kept, lane);

    const Real inverse_diameter = load(block.inverse_diameter, lane);
    const Real given = hn::Max(rest * inverse_diameter - all(linear_overlap), all(0));
    store(hn::Max(load(totals.deepest, lane), overlap * inverse_diameter - given), totals.deepest,
          lane);
    store(hn::Max(load(totals.stiffest, lane), weight * linear), totals.stiffest, lane);
}

/// Gives `b` the force, and `a` its opposite.
HWY_INLINE void add_to_loads(const ContactBlock& block, std::size_t lane, const Scratch& scratch,
                             Load* loads, LaneTotals& totals) {
    alignas(64) static constexpr Row signs{-1, -1, -1, 1, 1, 1, 1, 1};
    const ContactBlock::Slots* const slots = &block.slots[lane];
    const Real3 force = load(scratch.force, lane);
    scatter({force, load(scratch.stiffness, lane), load(scratch.moment, lane),
             load(scratch.damping, lane)},
            block.count - std::min<std::size_t>(lane, block.count),
            [&](std::size_t i, std::size_t first, Real part) {
                Load& a = loads[slots[i].a];
                Load& b = loads[slots[i].b];
                set_part(a, first, hn::MulAdd(part, part_of(signs, first), part_of(a, first)));
                set_part(b, first, part_of(b, first) + part);
            });
    if (block.on_boundaries) return;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        store(load(totals.virial[axis], lane) + scaled(force, load(scratch.offset[axis], lane)),
              totals.virial[axis], lane);
    }
}

/// Starts fetching what is read of every block.
HWY_INLINE void fetch(const ContactBlock& block) {
    for (const Lanes* lanes = &block.stiffness; lanes != &block.hardening; ++lanes) prefetch(lanes);
}

HWY_FLATTEN ForceSummary add_block_forces(std::span<ContactBlock> blocks,
                                          std::span<RollingBlock> rolling,
                                          const ForcePass& shared) {
    const ForcePass pass = shared;  // A copy, which the stores cannot alias.
    LaneTotals totals;
    // Each stage takes another block, so that none waits for the roots and quotients of the last.
    std::array<Scratch, 4> scratches;
    const auto stage = [&](std::size_t number, auto work) {
        // Spare lanes too, so that a checkpoint has the same bytes with vectors of any width.
        for (std::size_t lane = 0; number < blocks.size() && lane < ContactBlock::lanes;
             lane += width)
            work(blocks[number], lane, scratches[number % scratches.size()]);
    };
    for (std::size_t next = 0; next < blocks.size() + 2; ++next) {
        if (next + 6 < blocks.size()) {
            prefetch(&blocks[next + 6].slots);
            prefetch(&blocks[next + 6].count);
            fetch(blocks[next + 2]);
        }
        stage(next, [&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
            measure(block, lane, pass, scratch);
        });
        stage(next - 1, [&](ContactBlock& block, std::size_t lane, Scratch& scratch) {
            apply_law(block, lane, pass, scratch, totals);
        });
        stage(next - 2, [&](const ContactBlock& block, std::size_t lane, const Scratch& scratch) {
            add_to_loads(block, lane, scratch, pass.loads, totals);
        });
        if (rolling.empty()) continue;
        stage(next - 2, [&](const ContactBlock& block, std::size_t lane, const Scratch& scratch) {
            resist_rolling(block, rolling[next - 2], lane, load(scratch.shear_stiffness, lane),
                           load(scratch.shear_kept, lane), pass);
        });
    }
    ForceSummary summary{.deepest_overlap = std::ranges::max(totals.deepest),
                         .any_touching = std::ranges::max(totals.stiffest) > 0};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            const Lanes& parts = totals.virial[i][j];
            summary.virial[i][j] = std::accumulate(parts.begin(), parts.end(), 0.0);
        }
    }
    return summary;
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(add_block_forces);

ForceSummary add_contact_forces(std::span<ContactBlock> blocks, std::span<RollingBlock> rolling,
                                const ForcePass& pass) {
    return HWY_DYNAMIC_DISPATCH(add_block_forces)(blocks, rolling, pass);
}

}  // namespace carom::stepped
#endif
