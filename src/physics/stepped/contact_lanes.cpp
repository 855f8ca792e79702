#include "physics/stepped/contact_lanes.hpp"

#include <numeric>

#include "base/large_array.hpp"

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/contact_lanes.cpp"
#include <hwy/foreach_target.h>

#include "physics/stepped/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

using Lanes = ContactBlock::Lanes;
using Vectors = ContactBlock::Vectors;

constexpr double vast = 1e100;
/// Spheres in free flight are left alone unless they would really overlap. Otherwise near misses
/// would drain an elastic gas.
constexpr double flight_margin = -1e-6;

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
HWY_INLINE Real3 no_longer_than(const Real3& vector, Real limit) {
    const Real size = hn::Sqrt(dot(vector, vector));
    return scaled(vector, hn::IfThenElse(size > limit, limit / size, all(1)));
}

/// Starts fetching blocks that come soon, and the rows of spheres that they are the first to touch.
template <class... Rows>
HWY_INLINE void look_ahead(std::span<const ContactBlock> rest, const Rows*... rows) {
    if (rest.size() < 9) return;
    prefetch(&rest[8].pairs);
    prefetch(&rest[8].active);
    const ContactBlock& next = rest[3];
    prefetch(&next.smaller_radius);
    prefetch(&next.normal_impulse);
    for (const NeighborPair& pair : next.pairs) (prefetch(&rows[pair.b]), ...);
    if (!next.active) return;
    for (const auto* lanes : {&next.reach, &next.mass, &next.friction, &next.overlap})
        prefetch(lanes);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        prefetch(&next.normal[axis]);
        prefetch(&next.friction_impulse[axis]);
    }
}

/// A wall, or the plane that touches an obstacle, as a sphere's centre sees it during a substep.
struct Facing {
    Vec3 normal;  // Toward it.
    double at_start;
    double at_end;
};

HWY_INLINE Facing face_boundary(const NeighborPair& pair, const ContactPass& pass) {
    const Course& course = pass.courses[pair.a];
    const Vec3 travel =
        pass.duration * (course.velocity + pass.world.gravity * (pass.duration / 2));
    const Vec3 end = course.position + travel;
    const Boundary boundary = pass.grains.boundary_of(pair, pass.world);
    if (boundary.is_wall()) {
        const Wall wall = pass.world.wall(boundary.number());
        return {wall.normal(), wall.gap(course.position, 0), wall.gap(end, 0, pass.duration)};
    }
    // The start of a sphere that has bounced is made up, and may lie beyond a thin plate.
    const Surface surface = boundary.surface(end, pass.duration);
    return {surface.normal, surface.distance + dot(surface.normal, travel), surface.distance};
}

/// Like `relative_courses`, for one pair with a boundary or across a periodic side.
[[gnu::noinline]] HWY_FLATTEN void find_relative_course(const NeighborPair& pair,
                                                        const ContactPass& pass, Course& relative) {
    const Course& a = pass.courses[pair.a];
    if (!pass.grains.is_boundary(pair)) {
        const Course& b = pass.courses[pair.b];
        relative = {b.position - a.position + Vec3(pair.periods()) * pass.world.space.size,
                    a.radius + b.radius, b.velocity - a.velocity, a.support + b.support};
        return;
    }
    const Facing facing = face_boundary(pair, pass);
    // Even a centre that is past the surface must be pushed back.
    const double start = std::max(1e-3 * a.radius, facing.at_start);
    const double end = std::max(1e-3 * a.radius, facing.at_end);
    relative = {facing.normal * start, a.radius,
                facing.normal * ((end - start) * pass.inverse_duration), a.support};
}

HWY_INLINE Columns courses_in(const ContactBlock& block, std::size_t lane,
                              const ContactPass& pass) {
    if (!block.on_boundaries && !block.wraps)
        return relative_courses(pass.courses, &block.pairs[lane]);
    std::array<Course, width> courses;
    for (std::size_t i = 0; i < width; ++i)
        find_relative_course(block.pairs[lane + i], pass, courses[i]);
    return gather([&](std::size_t i, std::size_t first) { return part_of(courses[i], first); });
}

/// How a block's pairs lie at the start of a substep.
struct alignas(64) Geometry {
    Vectors normal;
    Lanes gap;  // Negative when pressed; vast for a pair that is left out.
};

/// Returns whether any pair takes part.
HWY_INLINE bool measure(const ContactBlock& block, const ContactPass& pass, Geometry& geometry) {
    bool active = false;
    for (std::size_t lane = 0; lane < ContactBlock::lanes; lane += width) {
        const auto [start, reach, velocity, support] = courses_in(block, lane, pass);
        const Real3 end = start + scaled(velocity, all(pass.duration));
        const Real margin =
            hn::IfThenElse(support > all(0), all(contact_margin), all(flight_margin));
        const Real near = reach + margin * load(block.smaller_radius, lane);
        const auto takes_part =
            hn::Or(dot(end, end) < near * near, load(block.normal_impulse, lane) > all(0));
        active |= !hn::AllFalse(tag, takes_part);
        // The second loop makes a normal of the offset, and adds its length to the gap.
        store(start, geometry.normal, lane);
        store(hn::IfThenElse(takes_part, hn::Neg(reach), all(vast)), geometry.gap, lane);
    }
    for (std::size_t lane = 0; active && lane < ContactBlock::lanes; lane += width) {
        const Real3 offset = load(geometry.normal, lane);
        const Real distance = hn::Max(hn::Sqrt(dot(offset, offset)), all(1 / vast));
        store(scaled(offset, all(1) / distance), geometry.normal, lane);
        store(distance + load(geometry.gap, lane), geometry.gap, lane);
    }
    return active;
}

/// How fast the surfaces part, and slide.
struct Movement {
    Real speed;
    Real3 slip;
};

HWY_INLINE Movement movement_at(const ContactBlock& block, std::size_t lane, const Real3& normal,
                                const Motion* motions) {
    alignas(64) static constexpr Row signs{-1, -1, -1, 1, 1, 1, 1, 1};
    const Columns both = combine(motions, &block.pairs[lane], signs);
    const Real speed = dot(both.first, normal);
    return {speed, both.first - scaled(normal, speed) - cross(both.second, normal)};
}

/// The friction that stops the slip, so far as the normal impulse allows.
HWY_INLINE Real3 grip(const ContactBlock& block, std::size_t lane, const Real3& so_far,
                      const Real3& slip, Real normal_impulse) {
    return no_longer_than(so_far - scaled(slip, load(block.mass, lane) * all(1 / 3.5)),
                          load(block.friction, lane) * normal_impulse);
}

/// Gives `b` an impulse and `a` the opposite. `moment` is the normal crossed with it, and
/// `pressing` adds to `Motion::pressed` of both.
HWY_INLINE void exchange(const ContactBlock& block, std::size_t lane, const Real3& impulse,
                         const Real3& moment, Real pressing, Motion* motions) {
    alignas(64) static constexpr Row signs{1, 1, 1, 1, -1, -1, -1, -1};
    const Columns changes{impulse, all(0), scaled(moment, all(2.5)), hn::Neg(pressing)};
    const NeighborPair* const pairs = &block.pairs[lane];
    const bool is_pair = !block.on_boundaries;
    scatter(changes, block.count - lane, [&](std::size_t i, std::size_t first, Real change) {
        Motion& a = motions[pairs[i].a];
        Motion& b = motions[pairs[i].b];
        set_part(a, first, part_of(a, first) - change * all(a.inverse_mass));
        if (is_pair)
            set_part(
                b, first,
                hn::MulAdd(change * all(b.inverse_mass), part_of(signs, first), part_of(b, first)));
    });
}

HWY_INLINE void twist(const ContactBlock& block, const RollingBlock& rolling, std::size_t lane,
                      const Real3& torque, Motion* motions) {
    const Columns changes{{all(0), all(0), all(0)}, all(0), scaled(torque, all(2.5)), all(0)};
    scatter(changes, block.count - lane, [&](std::size_t i, std::size_t first, Real change) {
        Motion& a = motions[block.pairs[lane + i].a];
        Motion& b = motions[block.pairs[lane + i].b];
        const double mobility_a = a.inverse_mass * rolling.inverse_radius_a[lane + i];
        const double mobility_b = b.inverse_mass * rolling.inverse_radius_b[lane + i];
        set_part(a, first, part_of(a, first) - change * all(mobility_a));
        if (!block.on_boundaries) set_part(b, first, part_of(b, first) + change * all(mobility_b));
    });
}

[[gnu::noinline]] HWY_FLATTEN void resist_rolling(const ContactBlock& block, RollingBlock& rolling,
                                                  double growth, Motion* motions) {
    for (std::size_t lane = 0; lane < block.count; lane += width) {
        const Columns relative = gather([&](std::size_t i, std::size_t first) {
            const NeighborPair& pair = block.pairs[lane + i];
            return part_of(motions[pair.b], first) * all(rolling.inverse_radius_b[lane + i]) -
                   part_of(motions[pair.a], first) * all(rolling.inverse_radius_a[lane + i]);
        });
        const Real3 so_far = scaled(load(rolling.impulse, lane), all(growth));
        const Real3 total =
            no_longer_than(so_far - scaled(relative.second, load(rolling.inertia, lane)),
                           load(rolling.arm, lane) * load(block.normal_impulse, lane));
        store(total, rolling.impulse, lane);
        twist(block, rolling, lane, total - so_far, motions);
    }
}

HWY_INLINE Real pushing_impulse(const ContactBlock& block, std::size_t lane, Real so_far,
                                Real speed, Real gap, const ContactPass& pass) {
    const Real mass = load(block.mass, lane);
    const Real room = gap + all(slop) * load(block.smaller_radius, lane);
    const Real open = so_far - mass * (speed + room * all(pass.inverse_duration));
    const Real push = hn::Max(room * all(pass.push_rate), all(-pass.greatest_push));
    const Real pressed = (so_far - mass * (speed + push)) * all(1 - pass.softness);
    return hn::Max(hn::IfThenElse(room > all(0), open, pressed), all(0));
}

HWY_INLINE void push(ContactBlock& block, std::size_t lane, const Geometry& geometry,
                     const ContactPass& pass) {
    const Real3 normal = load(geometry.normal, lane);
    const Real gap = load(geometry.gap, lane);
    const auto [speed, slip] = movement_at(block, lane, normal, pass.motions);

    // The warm start was along the last substep's normal, which has turned since.
    const Real3 old_normal = load(block.normal, lane);
    const Real3 old_grip = scaled(load(block.friction_impulse, lane), all(pass.growth));
    const Real3 given =
        scaled(old_normal, load(block.normal_impulse, lane) * all(pass.growth)) + old_grip;
    const Real so_far = dot(given, normal);

    const Real pressing = pushing_impulse(block, lane, so_far, speed, gap, pass);
    const Real3 gripping = grip(block, lane, given - scaled(normal, so_far), slip, pressing);
    store(normal, block.normal, lane);
    store(pressing, block.normal_impulse, lane);
    store(gripping, block.friction_impulse, lane);
    store(gap * all(-0.5) / load(block.smaller_radius, lane), block.overlap, lane);
    exchange(block, lane, scaled(normal, pressing) - given + gripping,
             cross(normal, gripping) - cross(old_normal, old_grip), pressing, pass.motions);
}

HWY_INLINE void relax(ContactBlock& block, std::size_t lane, Motion* motions) {
    const Real3 normal = load(block.normal, lane);
    const auto [speed, slip] = movement_at(block, lane, normal, motions);
    const Real so_far = load(block.normal_impulse, lane);
    const Real3 old_grip = load(block.friction_impulse, lane);
    // An unloaded contact may be about to bounce, and must not be braked.
    const Real pressing = hn::IfThenElseZero(
        so_far > all(0), hn::Max(so_far - load(block.mass, lane) * speed, all(0)));
    const Real3 gripping = grip(block, lane, old_grip, slip, pressing);
    store(pressing, block.normal_impulse, lane);
    store(gripping, block.friction_impulse, lane);
    exchange(block, lane, scaled(normal, pressing - so_far) + (gripping - old_grip),
             cross(normal, gripping - old_grip), all(0), motions);
}

HWY_FLATTEN void apply_blocks(Blocks blocks, const ContactPass& pass) {
    Motion* const motions = pass.motions;
    const Real growth = all(pass.growth);
    for (std::size_t number = 0; number < blocks.sliding.size(); ++number) {
        look_ahead(blocks.sliding.subspan(number), motions, pass.courses);
        ContactBlock& block = blocks.sliding[number];
        Geometry geometry;
        if (!block.active || !measure(block, pass, geometry)) continue;
        block.normal = geometry.normal;
        for (std::size_t lane = 0; lane < block.count; lane += width) {
            const Real3 normal = load(block.normal, lane);
            Real3 gripping = load(block.friction_impulse, lane);
            gripping = gripping - scaled(normal, dot(gripping, normal));
            store(gripping, block.friction_impulse, lane);
            exchange(block, lane,
                     scaled(scaled(normal, load(block.normal_impulse, lane)) + gripping, growth),
                     scaled(cross(normal, gripping), growth), all(0), motions);
            if (blocks.rolling.empty()) continue;
            const RollingBlock& rolling = blocks.rolling[number];
            twist(block, rolling, lane, scaled(load(rolling.impulse, lane), growth), motions);
        }
    }
}

HWY_FLATTEN void push_blocks(Blocks blocks, const ContactPass& shared) {
    const ContactPass pass = shared;  // A copy, which the stores cannot alias.
    // Each block is measured a turn early, so that its roots and quotients are ready in time.
    std::array<Geometry, 2> geometries;
    for (std::size_t next = 0; next <= blocks.sliding.size(); ++next) {
        if (next < blocks.sliding.size()) {
            look_ahead(blocks.sliding.subspan(next), pass.motions, pass.courses);
            blocks.sliding[next].active = measure(blocks.sliding[next], pass, geometries[next % 2]);
        }
        if (next == 0 || !blocks.sliding[next - 1].active) continue;
        ContactBlock& block = blocks.sliding[next - 1];
        for (std::size_t lane = 0; lane < block.count; lane += width)
            push(block, lane, geometries[(next - 1) % 2], pass);
        if (!blocks.rolling.empty())
            resist_rolling(block, blocks.rolling[next - 1], pass.growth, pass.motions);
    }
}

HWY_FLATTEN Strain relax_blocks(Blocks blocks, const ContactPass& pass, SubstepTotals& totals) {
    Motion* const motions = pass.motions;
    // By lane, since a sum across a vector would depend on its width.
    alignas(64) Lanes virials{};
    Real deepest = all(0);
    Real heaviest = all(0);
    for (std::size_t number = 0; number < blocks.sliding.size(); ++number) {
        look_ahead(blocks.sliding.subspan(number), motions);
        ContactBlock& block = blocks.sliding[number];
        if (!block.active) continue;
        for (std::size_t lane = 0; lane < block.count; lane += width) {
            relax(block, lane, motions);
            const Real pressing = load(block.normal_impulse, lane);
            heaviest = hn::Max(heaviest, pressing);
            deepest =
                hn::Max(deepest, hn::IfThenElseZero(pressing > all(0), load(block.overlap, lane)));
            if (!block.on_boundaries)
                store(load(virials, lane) + pressing * load(block.reach, lane), virials, lane);
        }
        if (!blocks.rolling.empty()) resist_rolling(block, blocks.rolling[number], 1, motions);
    }
    totals.virial += std::accumulate(virials.begin(), virials.end(), 0.0);
    return {hn::GetLane(hn::MaxOfLanes(tag, deepest)), !hn::AllFalse(tag, heaviest > all(0))};
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(apply_blocks);
HWY_EXPORT(push_blocks);
HWY_EXPORT(relax_blocks);

void apply_loads(Blocks blocks, const ContactPass& pass) {
    HWY_DYNAMIC_DISPATCH(apply_blocks)(blocks, pass);
}

void push_contacts(Blocks blocks, const ContactPass& pass) {
    HWY_DYNAMIC_DISPATCH(push_blocks)(blocks, pass);
}

Strain relax_contacts(Blocks blocks, const ContactPass& pass, SubstepTotals& totals) {
    return HWY_DYNAMIC_DISPATCH(relax_blocks)(blocks, pass, totals);
}

}  // namespace carom::stepped
#endif
