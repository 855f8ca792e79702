#include "physics/stepped/contact_lanes.hpp"

#include <numeric>

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/contact_lanes.cpp"
#include <hwy/foreach_target.h>

#include "physics/stepped/force_law_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

/// Each stage of the evaluation runs over so many blocks before the next begins. A short loop lets
/// the processor work on several blocks at once, and these few stay in its nearest cache.
constexpr std::size_t blocks_in_group = 12;

HWY_INLINE void narrow(Real value, Lanes& to, std::size_t lane) {
    const hn::Rebind<float, Tag> floats;
    hn::Store(hn::DemoteTo(floats, value), floats, &to[lane]);
}
HWY_INLINE void narrow(const Real3& value, Vectors& to, std::size_t lane) {
    narrow(value.x, to[0], lane);
    narrow(value.y, to[1], lane);
    narrow(value.z, to[2], lane);
}
HWY_INLINE Real widen(const Lanes& from, std::size_t lane) {
    return hn::PromoteTo(tag, hn::Load(hn::Rebind<float, Tag>{}, &from[lane]));
}
HWY_INLINE Real3 widen(const Vectors& from, std::size_t lane) {
    return {widen(from[0], lane), widen(from[1], lane), widen(from[2], lane)};
}

/// A `ForcePass` with what the blocks' units bring.
struct Evaluation : ForcePass {
    ContactUnits units;
    // On a contact's row, for the loads of its two spheres.
    alignas(64) Row to_a;
    alignas(64) Row to_b;
    LawPass law;
};

/// What one stage of a block's evaluation hands to the next.
struct alignas(32) Scratch {
    Vectors offset;
    Lanes reach;
    Lanes squeeze;  // Reach² − distance².
    Vectors velocity;
    Vectors rims;

    Vectors normal;
    Lanes overlap;
    Lanes arm;
    Lanes closing;
    Vectors slip;

    Lanes shear_stiffness;
    Lanes shear_kept;
    Lanes stiffness;
    Lanes damping;
    Lanes hardened;  // The part of that stiffness from hardening.
    Vectors last_shear;
    Vectors force;
    Vectors moment;
    Vectors rolling;  // First the relative angular velocity, and then the torque.
    bool any_hardens;
};

/// Some blocks with their scratch.
struct Group {
    std::span<ContactBlock> blocks;
    std::span<Scratch> scratches;

    /// Calls `stage(block, first lane, scratch)` for every `Width` lanes.
    template <std::size_t Width, class Stage>
    HWY_INLINE void for_each(Stage stage) const {
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += Width)
                stage(blocks[i], lane, scratches[i]);
        }
    }
};

/// For each lane, `factor` × the offset from `a` to `b`, and `factor` × the sum of their radii.
HWY_INLINE Real4 separation(const ContactBlock::Slots* slots, const Body* bodies, double factor) {
    alignas(32) const std::array<double, 4> of_a{-factor, -factor, -factor, factor};
    return gather_quads([&](auto lanes, std::size_t i, std::size_t first) {
        return hn::MulAdd(
            hn::Load(lanes, &bodies[slots[i].a].position.x + first), hn::Load(lanes, &of_a[first]),
            hn::Load(lanes, &bodies[slots[i].b].position.x + first) * hn::Set(lanes, factor));
    });
}

// An overlap is a small difference of large positions, and needs doubles.
HWY_FLATTEN HWY_NOINLINE void read_places(const Group& group, const Evaluation& pass) {
    const double factor = 1 / pass.units.length;
    const Vec3 period = pass.period * factor;
    const Body* const bodies = pass.bodies;
    group.for_each<width>([&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        auto [offset, reach] = separation(&block.slots[lane], bodies, factor);
        if (block.wraps) {
            const auto [x, y, z] = widen(block.periods, lane);
            offset = plus(offset, Real3{x * all(period.x), y * all(period.y), z * all(period.z)});
        }
        const Real square = reach * reach;
        const Real large = square * all(2 * overlap_rounding);
        narrow(offset, scratch.offset, lane);
        narrow(reach, scratch.reach, lane);
        narrow((square - dot(offset, offset) + large) - large, scratch.squeeze, lane);
    });
}

HWY_FLATTEN HWY_NOINLINE void read_velocities(const Group& group, const Evaluation& pass) {
    const Vec3 fall = (pass.fall - pass.whole_fall) / pass.units.speed;
    const FloatBody* const flights = pass.flights;
    alignas(32) const Lanes signs{-1, -1, -1, -1, 1, 1, 1, 1};
    group.for_each<float_width>([&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        // The later stages will need these.
        for (std::size_t i = 3 * lane / 2; i < 3 * (lane + float_width) / 2; i += 2)
            prefetch(&block.stiffness + i);
        const FloatColumns sums = gather_floats([&](std::size_t i, std::size_t first) {
            const auto [a, b] = block.slots[lane + i];
            return hn::MulAdd(floats_of(flights[a].velocity, first), floats_of(signs, first),
                              floats_of(flights[b].velocity, first));
        });
        store(block.on_boundaries
                  ? plus(sums.first, Float3{each(fall.x), each(fall.y), each(fall.z)})
                  : sums.first,
              scratch.velocity, lane);
        store(sums.second, scratch.rims, lane);
    });
}

/// As `ContactGeometry`.
HWY_FLATTEN HWY_NOINLINE void measure(const Group& group, const Load* loads) {
    group.for_each<float_width>([&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        // The last stage will need these, and the divisions here leave time to fetch them.
        for (std::size_t i = lane; i < lane + float_width; ++i) prefetch(loads + block.slots[i].b);
        const Float3 offset = load(scratch.offset, lane);
        const Float reach = load(scratch.reach, lane);
        const Float distance = hn::Sqrt(dot(offset, offset));
        // Dividing each part keeps a normal along an axis exact.
        store(Float3{offset.x / distance, offset.y / distance, offset.z / distance}, scratch.normal,
              lane);
        store(load(scratch.squeeze, lane) / (reach + distance), scratch.overlap, lane);
        store(distance / reach, scratch.arm, lane);
    });
    group.for_each<float_width>([](const ContactBlock&, std::size_t lane, Scratch& scratch) {
        const Float3 normal = load(scratch.normal, lane);
        const Float3 velocity = load(scratch.velocity, lane);
        const Float closing = hn::Neg(dot(velocity, normal));
        store(closing, scratch.closing, lane);
        store(minus(plus(velocity, scaled(normal, closing)),
                    scaled(cross(load(scratch.rims, lane), normal), load(scratch.arm, lane))),
              scratch.slip, lane);
    });
}

HWY_FLATTEN HWY_NOINLINE void press(const Group& group, const LawPass& pass,
                                    ForceSummary& summary) {
    Float deepest = each(0);
    Float stiffest = each(0);
    group.for_each<float_width>([&](ContactBlock& block, std::size_t lane, Scratch& scratch) {
        const Float overlap = load(scratch.overlap, lane);
        const Float closing = load(scratch.closing, lane);
        const Float rest = load(block.rest_overlap, lane);
        const auto touching = overlap > rest;
        const Hardening hard = hardening_of(block, lane, overlap, closing, pass);
        find_normal_force(block, lane, overlap, closing, hard, touching, pass);

        const Float linear = load(block.stiffness, lane);
        const Float weight = hn::IfThenElseZero(touching, pass.stiffness_weight);
        store(each(shear_ratio) * (linear + hard.stiffness), scratch.shear_stiffness, lane);
        store(hard.shear_kept, scratch.shear_kept, lane);
        const Float hardened = each(2 * (1 + hard_viscous_ratio)) * hard.coming_stiffness;
        store(hardened, scratch.hardened, lane);
        store(weight * linear + hardened, scratch.stiffness, lane);
        scratch.any_hardens = (lane > 0 && scratch.any_hardens) || hard.is_felt;
        store(weight * each(shear_damping_ratio) * load(block.critical_damping, lane),
              scratch.damping, lane);

        const Float inverse_diameter = load(block.inverse_diameter, lane);
        const Float given = hn::Max(rest * inverse_diameter - each(linear_overlap), each(0));
        deepest = hn::Max(deepest, overlap * inverse_diameter - given);
        stiffest = hn::Max(stiffest, weight * linear);
    });
    summary.deepest_overlap =
        std::max<double>(summary.deepest_overlap, hn::GetLane(hn::MaxOfLanes(float_tag, deepest)));
    summary.any_touching |= !hn::AllFalse(float_tag, stiffest > each(0));
}

HWY_INLINE Float shear_damping(const ContactBlock& block, std::size_t lane) {
    return each(shear_ratio * shear_damping_ratio) * load(block.critical_damping, lane);
}

HWY_FLATTEN HWY_NOINLINE void resist_sliding(const Group& group, const LawPass& pass) {
    group.for_each<float_width>([](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        const Float3 normal = load(scratch.normal, lane);
        const Float3 shear = load(block.shear, lane);
        store(scaled(minus(shear, scaled(normal, dot(shear, normal))),
                     load(scratch.shear_kept, lane)),
              scratch.last_shear, lane);
    });
    group.for_each<float_width>([&](ContactBlock& block, std::size_t lane, Scratch& scratch) {
        store(
            resist(load(scratch.last_shear, lane), load(scratch.slip, lane),
                   load(scratch.shear_stiffness, lane), shear_damping(block, lane),
                   load(block.friction, lane) * load(block.normal, lane), block.shear, lane, pass),
            scratch.force, lane);
    });
    group.for_each<float_width>([](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        const Float3 normal = load(scratch.normal, lane);
        const Float3 gripping = load(scratch.force, lane);
        store(plus(scaled(normal, load(block.normal, lane)), gripping), scratch.force, lane);
        store(scaled(cross(gripping, normal), load(scratch.arm, lane)), scratch.moment, lane);
    });
}

HardContact hard_contact(const ContactBlock& block, const Scratch& scratch, std::size_t lane,
                         double implicit_share, const ContactUnits& units) {
    const auto vector = [&](const Vectors& from) { return ContactBlock::vector_in(from, lane); };
    return {.a = block.slots[lane].a,
            .b = block.slots[lane].b,
            .spring = block.spring_in(lane, units),
            .implicit_share = implicit_share,
            .normal = vector(scratch.normal),
            .arm = scratch.arm[lane],
            .overlap = block.overlap[lane] * units.length,
            .rest_overlap = block.rest_overlap[lane] * units.length,
            .closing = scratch.closing[lane] * units.speed,
            .slip = vector(scratch.slip) * units.speed,
            .normal_force = block.normal[lane] * units.force,
            .shear = vector(block.shear) * units.force,
            .last_shear = vector(scratch.last_shear) * units.force};
}

/// Counts the hard contacts. If they are to be implicit, it lists them, and takes that part of
/// their stiffness out of the loads.
HWY_FLATTEN HWY_NOINLINE void find_hard(const Group& group, const Evaluation& pass,
                                        ForceSummary& summary, std::vector<HardContact>& hard) {
    group.for_each<float_width>([&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        if (!scratch.any_hardens) return;
        // A contact may harden by as much as its linear spring before any of it is implicit.
        const Float implicit = load(scratch.hardened, lane) * each(1 - pass.explicit_share) -
                               load(block.stiffness, lane);
        const auto is_hard =
            hn::And(hn::And(implicit > each(0), load(block.normal, lane) > each(0)),
                    load(block.damping_ratio, lane) > each(least_implicit_damping));
        summary.hard_contacts += hn::CountTrue(float_tag, is_hard);
        if (!pass.may_be_implicit || hn::AllFalse(float_tag, is_hard)) return;
        alignas(32) Lanes parts;
        store(hn::IfThenElseZero(is_hard, implicit), parts, lane);
        for (std::size_t i = lane; i < lane + float_width; ++i) {
            if (parts[i] == 0) continue;
            scratch.stiffness[i] -= parts[i];
            hard.push_back(
                hard_contact(block, scratch, i, parts[i] / scratch.hardened[i], pass.units));
        }
    });
}

/// Sums by lane, since a sum across a vector would depend on its width.
HWY_FLATTEN HWY_NOINLINE void add_to_virial(const Group& group, std::array<Row, 9>& sums) {
    for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += float_width) {
        const Float3 zero{each(0), each(0), each(0)};
        std::array columns{zero, zero, zero};
        for (std::size_t i = 0; i < group.blocks.size(); ++i) {
            if (group.blocks[i].on_boundaries) continue;
            const Scratch& scratch = group.scratches[i];
#pragma GCC unroll 3
            for (std::size_t axis = 0; axis < 3; ++axis) {
                columns[axis] = plus(columns[axis], scaled(load(scratch.force, lane),
                                                           load(scratch.offset[axis], lane)));
            }
        }
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < 3; ++axis) {
            alignas(32) Vectors column;
            store(columns[axis], column, lane);
            for (std::size_t part = 0; part < 3; ++part) {
                for (std::size_t i = lane; i < lane + float_width; ++i)
                    sums[3 * axis + part][i] += column[part][i];
            }
        }
    }
}

/// Gives `b` the force, and `a` its opposite. Spare lanes have none to give.
HWY_FLATTEN HWY_NOINLINE void add_to_loads(const Group& group, const Evaluation& pass) {
    alignas(64) const Row to_a = pass.to_a;  // Copies, which the stores cannot alias.
    alignas(64) const Row to_b = pass.to_b;
    Load* const loads = pass.loads;
    group.for_each<width>([&](const ContactBlock& block, std::size_t lane, const Scratch& scratch) {
        scatter({widen(scratch.force, lane), widen(scratch.stiffness, lane),
                 widen(scratch.moment, lane), widen(scratch.damping, lane)},
                [&](std::size_t i, const RowParts& parts) {
                    const auto [a, b] = block.slots[lane + i];
                    add_to_row(loads[a], parts, to_a);
                    add_to_row(loads[b], parts, to_b);
                });
    });
}

HWY_FLATTEN HWY_NOINLINE void resist_rolling(const Group& group,
                                             std::span<RollingBlock> all_rolling,
                                             const Evaluation& pass) {
    group.for_each<width>([&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        const ContactBlock::Slots* const slots = &block.slots[lane];
        Real3 relative =
            gather_quads([&](auto lanes, std::size_t i, std::size_t first) {
                const Spin& a = pass.spins[slots[i].a];
                const Spin& b = pass.spins[slots[i].b];
                return hn::Load(lanes, &b.rim.x + first) * hn::Set(lanes, b.inverse_radius) -
                       hn::Load(lanes, &a.rim.x + first) * hn::Set(lanes, a.inverse_radius);
            }).vector;
        if (block.on_boundaries && pass.ghosts) {
            relative =
                plus(relative,
                     gather_singly([&](std::size_t i) { return pass.ghost_in(slots[i].b).spin; }));
        }
        narrow(scaled(relative, all(pass.units.time)), scratch.rolling, lane);
    });
    group.for_each<float_width>([&](const ContactBlock& block, std::size_t lane, Scratch& scratch) {
        RollingBlock& rolling = all_rolling[&block - group.blocks.data()];
        const Float radius = load(rolling.radius, lane);
        store(resist(scaled(load(rolling.torque, lane), load(scratch.shear_kept, lane)),
                     load(scratch.rolling, lane),
                     load(scratch.shear_stiffness, lane) * radius * radius,
                     shear_damping(block, lane) * radius * radius,
                     load(rolling.friction, lane) * radius * load(block.normal, lane),
                     rolling.torque, lane, pass.law),
              scratch.rolling, lane);
    });
    group.for_each<1>([&](const ContactBlock& block, std::size_t lane, const Scratch& scratch) {
        if (lane >= block.count) return;
        const auto [a, b] = block.slots[lane];
        const Vectors& parts = scratch.rolling;
        const Quad torque =
            __builtin_convertvector(Floats{parts[0][lane], parts[1][lane], parts[2][lane], 0},
                                    Doubles) *
            pass.units.energy;
        quad(pass.loads[a].moment) -= torque * pass.spins[a].inverse_radius;
        quad(pass.loads[b].moment) += torque * pass.spins[b].inverse_radius;
        if (block.on_boundaries && pass.ghosts) pass.ghost_in(b).torque = first_three(torque);
    });
}

ForceSummary add_block_forces(std::span<ContactBlock> blocks, std::span<RollingBlock> rolling,
                              const ContactUnits& units, const ForcePass& shared,
                              std::vector<HardContact>& hard) {
    const double f = units.force;
    const Evaluation pass{shared,
                          units,
                          {-f, -f, -f, units.stiffness, f, f, f, units.damping},
                          {f, f, f, units.stiffness, f, f, f, units.damping},
                          {each(shared.elapsed / units.time), each(shared.relaxation),
                           each(shared.stiffness_weight), shared.elapsed > 0}};
    ForceSummary summary;
    std::array<Row, 9> virial{};
    std::array<Scratch, blocks_in_group> scratches;
    for (std::size_t first = 0; first < blocks.size(); first += blocks_in_group) {
        const std::size_t count = std::min(blocks_in_group, blocks.size() - first);
        const Group group{blocks.subspan(first, count), scratches};
        read_places(group, pass);
        read_velocities(group, pass);
        for (std::size_t i = first + count; i < std::min(blocks.size(), first + 2 * count); ++i) {
            prefetch(&blocks[i].slots);
            prefetch(&blocks[i].count);
        }
        measure(group, pass.loads);
        press(group, pass.law, summary);
        resist_sliding(group, pass.law);
        find_hard(group, pass, summary, hard);
        add_to_virial(group, virial);
        add_to_loads(group, pass);
        if (!rolling.empty()) resist_rolling(group, rolling.subspan(first), pass);
    }
    for (int i = 0; i < 9; ++i) {
        summary.virial[i / 3][i % 3] =
            std::accumulate(virial[i].begin(), virial[i].end(), 0.0) * units.energy;
    }
    return summary;
}

HWY_FLATTEN double block_energy(std::span<const ContactBlock> blocks,
                                std::span<const RollingBlock> rolling) {
    std::array<double, ContactBlock::lanes> sums{};
    for (std::size_t number = 0; number < blocks.size(); ++number) {
        alignas(32) Lanes energies;
        for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += float_width) {
            Float torque_squared = each(0);
            if (!rolling.empty()) {
                const Float3 torque = load(rolling[number].torque, lane);
                const Float radius = load(rolling[number].radius, lane);
                torque_squared = dot(torque, torque) / (radius * radius);
            }
            store(energy_of(blocks[number], lane, torque_squared), energies, lane);
        }
        for (std::size_t lane = 0; lane < ContactBlock::lanes; ++lane) sums[lane] += energies[lane];
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(add_block_forces);
HWY_EXPORT(block_energy);

ForceSummary add_contact_forces(std::span<ContactBlock> blocks, std::span<RollingBlock> rolling,
                                const ContactUnits& units, const ForcePass& pass,
                                std::vector<HardContact>& hard) {
    return HWY_DYNAMIC_DISPATCH(add_block_forces)(blocks, rolling, units, pass, hard);
}

double energy_in(std::span<const ContactBlock> blocks, std::span<const RollingBlock> rolling,
                 const ContactUnits& units) {
    return HWY_DYNAMIC_DISPATCH(block_energy)(blocks, rolling) * units.energy;
}

}  // namespace carom::stepped
#endif
