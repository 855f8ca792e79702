#include "physics/stepped/contact_lanes.hpp"

#include "physics/large_array.hpp"

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/contact_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Nothing here is fused or approximate, since these numbers are results.
using Tag = hn::CappedTag<double, ContactBlock::lanes>;
using Real = hn::Vec<Tag>;
using Vectors = ContactBlock::Vectors;
constexpr Tag tag;

struct Real3 {
    Real x, y, z;
};

HWY_INLINE Real all(double value) {
    return hn::Set(tag, value);
}
HWY_INLINE Real load(const ContactBlock::Lanes& from, std::size_t lane) {
    return hn::Load(tag, &from[lane]);
}
HWY_INLINE Real3 load(const Vectors& from, std::size_t lane) {
    return {load(from[0], lane), load(from[1], lane), load(from[2], lane)};
}
HWY_INLINE void store(Real value, ContactBlock::Lanes& to, std::size_t lane) {
    hn::Store(value, tag, &to[lane]);
}
HWY_INLINE void store(const Real3& value, Vectors& to, std::size_t lane) {
    store(value.x, to[0], lane);
    store(value.y, to[1], lane);
    store(value.z, to[2], lane);
}
HWY_INLINE Real3 operator+(const Real3& a, const Real3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Real3 operator-(const Real3& a, const Real3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Real3 scaled(const Real3& a, Real factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE Real inner(const Real3& a, const Real3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Real3 outer(const Real3& a, const Real3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Real3 no_longer_than(const Real3& vector, Real limit) {
    const Real size = hn::Sqrt(inner(vector, vector));
    return scaled(vector, hn::IfThenElse(size > limit, limit / size, all(1)));
}

/// A vector and a number, as spheres keep them. The compiler's own vectors have this width on every
/// target.
using Quad = double __attribute__((vector_size(32), may_alias));
/// One for each lane, on its way into vector lanes or out of them.
using Quads = std::array<std::array<double, 4>, ContactBlock::lanes>;

struct alignas(64) Staging {
    Quads first;
    Quads second;
};

/// The members named here all lie at multiples of 32 bytes.
HWY_INLINE Quad& quad(Vec3& first_three) {
    return *reinterpret_cast<Quad*>(&first_three);
}
HWY_INLINE const Quad& quad(const Vec3& first_three) {
    return *reinterpret_cast<const Quad*>(&first_three);
}
HWY_INLINE Quad& quad(std::array<double, 4>& numbers) {
    return *reinterpret_cast<Quad*>(&numbers);
}

HWY_INLINE Real3 load(const Quads& from, std::size_t lane, Real& fourth) {
    Real3 vector;
    hn::LoadInterleaved4(tag, from[lane].data(), vector.x, vector.y, vector.z, fourth);
    return vector;
}

HWY_INLINE Real3 load(const Quads& from, std::size_t lane) {
    Real fourth;
    return load(from, lane, fourth);
}

HWY_INLINE void store(const Real3& value, Quads& to, std::size_t lane) {
    hn::StoreInterleaved4(value.x, value.y, value.z, all(0), tag, to[lane].data());
}

constexpr double vast = 1e100;

/// Starts fetching blocks that come soon, as the processor cannot foresee which parts are read.
HWY_INLINE void look_ahead(std::span<const ContactBlock> rest) {
    if (rest.size() < 4) return;
    prefetch(&rest[3].links.front());
    prefetch(&rest[3].active);
    const ContactBlock& next = rest[1];
    for (const auto* lanes : {&next.reach, &next.smaller_radius, &next.normal_impulse})
        prefetch(lanes);
    if (!next.active) return;
    for (const auto* lanes : {&next.gap, &next.mass, &next.friction, &next.work}) prefetch(lanes);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        prefetch(&next.normal[axis]);
        prefetch(&next.friction_impulse[axis]);
    }
}

/// Gathers the offsets at the substep's start, with the margins, and at its end.
HWY_INLINE void gather_sweeps(const ContactBlock& block, std::span<const Sweep> sweeps,
                              const World& world, double duration, Staging& staging) {
    for (std::size_t lane = 0; lane < ContactBlock::lanes; ++lane) {
        const Link& link = block.links[lane];
        const Sweep& a = sweeps[link.a];
        if (block.on_boundaries) {
            const Facing facing = face_boundary(link, sweeps, world, duration);
            // Even a centre that is past the surface must be pushed back.
            const double least = 1e-3 * block.reach[lane];
            const Vec3 start = facing.normal * std::max(least, facing.at_start);
            const Vec3 end = facing.normal * std::max(least, facing.at_end);
            staging.first[lane] = {start.x, start.y, start.z, a.margin};
            staging.second[lane] = {end.x, end.y, end.z, 0};
            continue;
        }
        const Sweep& b = sweeps[link.b];
        Quad start = quad(b.start) - quad(a.start);
        Quad end = quad(b.end) - quad(a.end);
        if (block.wraps) {
            const Vec3 shift = Vec3(link.periods()) * world.space.size;
            start += Quad{shift.x, shift.y, shift.z, 0};
            end += Quad{shift.x, shift.y, shift.z, 0};
        }
        const Quad margins = quad(a.start) > quad(b.start) ? quad(a.start) : quad(b.start);
        quad(staging.first[lane]) = __builtin_shufflevector(start, margins, 0, 1, 2, 7);
        quad(staging.second[lane]) = end;
    }
}

HWY_INLINE void measure(ContactBlock& block, const Staging& staging, const ContactPass& pass) {
    alignas(64) Vectors offsets;
    alignas(64) ContactBlock::Lanes excess;  // Vast for a link that is left out.
    block.active = false;
    for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += hn::Lanes(tag)) {
        Real margin;
        store(load(staging.first, lane, margin), offsets, lane);
        const Real3 end = load(staging.second, lane);
        const Real near = load(block.reach, lane) + margin * load(block.smaller_radius, lane);
        const auto takes_part =
            hn::Or(inner(end, end) < near * near, load(block.normal_impulse, lane) > all(0));
        store(hn::IfThenZeroElse(takes_part, all(vast)), excess, lane);
        block.active |= !hn::AllFalse(tag, takes_part);
    }
    for (std::size_t lane = 0; block.active && lane < ContactBlock::lanes; lane += hn::Lanes(tag)) {
        const Real3 offset = load(offsets, lane);
        const Real distance = hn::Max(hn::Sqrt(inner(offset, offset)), all(1 / vast));
        const Real3 normal = scaled(offset, all(1) / distance);
        store(normal, block.normal, lane);
        store(distance - load(block.reach, lane) + load(excess, lane), block.gap, lane);
        store(load(block.normal_impulse, lane) * all(pass.growth), block.normal_impulse, lane);
        // The normal has turned since the last substep.
        const Real3 gripping = scaled(load(block.friction_impulse, lane), all(pass.growth));
        store(gripping - scaled(normal, inner(gripping, normal)), block.friction_impulse, lane);
        store(all(0), block.work, lane);
        if (pass.rolling)
            store(scaled(load(block.rolling_impulse, lane), all(pass.growth)),
                  block.rolling_impulse, lane);
    }
}

HWY_INLINE Real next_normal_impulse(const ContactBlock& block, std::size_t lane, Real speed,
                                    const ContactPass& pass) {
    const Real old = load(block.normal_impulse, lane);
    const Real mass = load(block.mass, lane);
    if (pass.kind == ContactPass::Kind::relax) {
        // An unloaded contact may be about to bounce, and must not be braked.
        return hn::IfThenElseZero(old > all(0), hn::Max(old - mass * speed, all(0)));
    }
    const Real gap = load(block.gap, lane) + all(slop) * load(block.smaller_radius, lane);
    const Real open = old - mass * (speed + gap * all(pass.inverse_duration));
    const Real push = hn::Max(gap * all(pass.push_rate), all(-pass.greatest_push));
    const Real pressed = (old - mass * (speed + push)) * all(1 - pass.softness);
    return hn::Max(hn::IfThenElse(gap > all(0), open, pressed), all(0));
}

/// Turns relative velocities and summed rims into impulses and their moments.
HWY_INLINE void solve_sliding(ContactBlock& block, std::size_t lane, Staging& staging,
                              const ContactPass& pass) {
    const Real3 normal = load(block.normal, lane);
    Real mobility;
    const Real3 velocity = load(staging.first, lane, mobility);
    const Real speed = inner(velocity, normal);
    const Real3 slip = velocity - scaled(normal, speed) - outer(load(staging.second, lane), normal);

    Real pressing = load(block.normal_impulse, lane);
    Real3 gripping = load(block.friction_impulse, lane);
    if (pass.kind != ContactPass::Kind::warm_start) {
        const Real total = next_normal_impulse(block, lane, speed, pass);
        const Real3 total_grip =
            no_longer_than(gripping - scaled(slip, load(block.mass, lane) * all(1 / 3.5)),
                           load(block.friction, lane) * total);
        store(total, block.normal_impulse, lane);
        store(total_grip, block.friction_impulse, lane);
        pressing = total - pressing;
        gripping = total_grip - gripping;
    }
    const Real work =
        pressing * speed + inner(gripping, slip) +
        mobility * (all(0.5) * pressing * pressing + all(1.75) * inner(gripping, gripping));
    store(load(block.work, lane) + work, block.work, lane);
    store(scaled(normal, pressing) + gripping, staging.first, lane);
    store(scaled(outer(normal, gripping), all(2.5)), staging.second, lane);
}

HWY_INLINE void slide(ContactBlock& block, Motion* motions, const ContactPass& pass) {
    Staging staging;
    for (std::size_t lane = 0; lane < ContactBlock::lanes; ++lane) {
        const Motion& a = motions[block.links[lane].a];
        const Motion& b = motions[block.links[lane].b];
        quad(staging.first[lane]) = quad(b.velocity) + quad(a.velocity) * Quad{-1, -1, -1, 1};
        quad(staging.second[lane]) = quad(a.rim) + quad(b.rim);
    }
    for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += hn::Lanes(tag))
        solve_sliding(block, lane, staging, pass);
    for (std::size_t lane = 0; lane < block.count; ++lane) {
        const Quad impulse = quad(staging.first[lane]);
        const Quad moment = quad(staging.second[lane]);
        Motion& a = motions[block.links[lane].a];
        const double mobility_a = a.inverse_mass;
        quad(a.velocity) -= impulse * mobility_a;
        quad(a.rim) -= moment * mobility_a;
        if (block.on_boundaries) continue;
        Motion& b = motions[block.links[lane].b];
        const double mobility_b = b.inverse_mass;
        quad(b.velocity) += impulse * mobility_b;
        quad(b.rim) -= moment * mobility_b;
    }
}

HWY_INLINE void roll(ContactBlock& block, Motion* motions, const ContactPass& pass) {
    Staging staging;
    for (std::size_t lane = 0; lane < ContactBlock::lanes; ++lane) {
        const Motion& a = motions[block.links[lane].a];
        const Motion& b = motions[block.links[lane].b];
        quad(staging.first[lane]) = quad(b.rim) * b.inverse_radius - quad(a.rim) * a.inverse_radius;
    }
    for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += hn::Lanes(tag)) {
        const Real3 spin = load(staging.first, lane);
        const Real inertia = load(block.rolling_inertia, lane);
        Real3 resisting = load(block.rolling_impulse, lane);
        if (pass.kind != ContactPass::Kind::warm_start) {
            const Real3 total =
                no_longer_than(resisting - scaled(spin, inertia),
                               load(block.rolling_arm, lane) * load(block.normal_impulse, lane));
            store(total, block.rolling_impulse, lane);
            resisting = total - resisting;
        }
        const Real work =
            inner(resisting, spin) + inner(resisting, resisting) / (inertia + inertia);
        store(load(block.work, lane) + work, block.work, lane);
        store(scaled(resisting, all(2.5)), staging.first, lane);
    }
    for (std::size_t lane = 0; lane < block.count; ++lane) {
        Motion& a = motions[block.links[lane].a];
        quad(a.rim) -= quad(staging.first[lane]) * (a.inverse_mass * a.inverse_radius);
        if (block.on_boundaries) continue;
        Motion& b = motions[block.links[lane].b];
        quad(b.rim) += quad(staging.first[lane]) * (b.inverse_mass * b.inverse_radius);
    }
}

HWY_INLINE void mark_supported(const ContactBlock& block, std::uint8_t* status) {
    for (std::size_t lane = 0; lane < block.count; ++lane) {
        const std::uint8_t mark = block.normal_impulse[lane] > 0 ? supported : 0;
        status[block.links[lane].a] |= mark;
        if (!block.on_boundaries) status[block.links[lane].b] |= mark;
    }
}

/// Lane by lane, since a sum across a vector would depend on its width.
HWY_INLINE void sum_up(ContactBlock& block) {
    alignas(64) ContactBlock::Lanes overlaps;
    for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += hn::Lanes(tag)) {
        const Real overlap = load(block.gap, lane) * all(-0.5) / load(block.smaller_radius, lane);
        store(hn::IfThenElseZero(load(block.normal_impulse, lane) > all(0), overlap), overlaps,
              lane);
    }
    double work = 0;
    double virial = 0;
    double deepest = 0;
    for (std::size_t lane = 0; lane < block.count; ++lane) {
        work += block.work[lane];
        virial += block.normal_impulse[lane] * block.reach[lane];
        deepest = std::max(deepest, overlaps[lane]);
    }
    block.total_work = work;
    block.virial = virial;
    block.deepest_overlap = deepest;
}

HWY_FLATTEN void start_blocks(std::span<ContactBlock> blocks, std::span<const Sweep> sweeps,
                              Grains& grains, const World& world, const ContactPass& pass) {
    for (; !blocks.empty(); blocks = blocks.subspan(1)) {
        look_ahead(blocks);
        ContactBlock& block = blocks.front();
        Staging staging;
        gather_sweeps(block, sweeps, world, pass.duration, staging);
        measure(block, staging, pass);
        if (!block.active) continue;
        slide(block, grains.motions.data(), pass);
        if (pass.rolling) roll(block, grains.motions.data(), pass);
    }
}

HWY_FLATTEN void solve_blocks(std::span<ContactBlock> blocks, Grains& grains,
                              const ContactPass& pass) {
    for (; !blocks.empty(); blocks = blocks.subspan(1)) {
        ContactBlock& block = blocks.front();
        look_ahead(blocks);
        if (!block.active) continue;
        slide(block, grains.motions.data(), pass);
        if (pass.rolling) roll(block, grains.motions.data(), pass);
        if (pass.kind == ContactPass::Kind::push) mark_supported(block, grains.status.data());
        if (pass.kind == ContactPass::Kind::relax) sum_up(block);
    }
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(start_blocks);
HWY_EXPORT(solve_blocks);

void start_contacts(std::span<ContactBlock> blocks, std::span<const Sweep> sweeps, Grains& grains,
                    const World& world, const ContactPass& pass) {
    HWY_DYNAMIC_DISPATCH(start_blocks)(blocks, sweeps, grains, world, pass);
}

void solve_contacts(std::span<ContactBlock> blocks, Grains& grains, const ContactPass& pass) {
    HWY_DYNAMIC_DISPATCH(solve_blocks)(blocks, grains, pass);
}

}  // namespace carom::stepped
#endif
