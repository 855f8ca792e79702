#include "physics/stepped/impact_lanes.hpp"

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/impact_lanes.cpp"
#include <hwy/foreach_target.h>

#include "physics/stepped/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

/// A bit for each lane in which the mask is false. A comparison with NaN is false, so a pair whose
/// numbers overflow floats passes the test.
HWY_INLINE std::uint64_t bits_unless(hn::Mask<FloatTag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(float_tag, hn::Not(mask), bits.data());
    return bits[0];
}

HWY_INLINE Float fused_dot(const Float3& a, const Float3& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

/// How the pairs of one `PairBits` lie and move. Filling it and testing it are two short loops,
/// which the processor overlaps better than one long one.
struct alignas(32) Separations {
    using Column = std::array<float, PairBits::most>;
    Column approach;  // Offset · velocity.
    Column square;
    Column reach;
};

template <bool IsPeriodic>
HWY_INLINE void separate(std::span<const NeighborPair> pairs, const RoughTest& test,
                         Separations& found) {
    const FloatBody* const bodies = test.bodies;
    alignas(32) const std::array<float, row_size> signs{-1, -1, -1, 1, -1, -1, -1, 1};
    const auto separate_lanes = [&](std::size_t place, auto pair_in) {
        auto [offset, reach, velocity,
              unused] = gather_floats([&](std::size_t lane, std::size_t first) {
            return hn::MulAdd(floats_of(bodies[pair_in(lane).a], first), floats_of(signs, first),
                              floats_of(bodies[pair_in(lane).b], first));
        });
        if (test.start != 0) offset = plus(offset, scaled(velocity, each(test.start)));
        if (IsPeriodic) {
            const auto nearest = [&](Float part, int axis) {
                const Float periods = hn::Round(part * each(test.inverse_period[axis]));
                return hn::NegMulAdd(periods, each(test.period[axis]), part);
            };
            offset = {nearest(offset.x, 0), nearest(offset.y, 1), nearest(offset.z, 2)};
        }
        hn::Store(fused_dot(offset, velocity), float_tag, &found.approach[place]);
        hn::Store(fused_dot(offset, offset), float_tag, &found.square[place]);
        hn::Store(reach, float_tag, &found.reach[place]);
    };
    std::size_t place = 0;
    for (; place + float_width <= pairs.size(); place += float_width)
        separate_lanes(place, [&](std::size_t lane) -> const auto& { return pairs[place + lane]; });
    if (place == pairs.size()) return;
    separate_lanes(place, [&](std::size_t lane) -> const auto& {
        return pairs[std::min(place + lane, pairs.size() - 1)];
    });
}

/// Each number errs on the side of passing.
HWY_INLINE PairBits judge(const Separations& found, std::size_t count, const RoughTest& test) {
    PairBits bits;
    for (std::size_t place = 0; place < count; place += float_width) {
        const Float reach = hn::Load(float_tag, &found.reach[place]);
        const Float square = hn::Load(float_tag, &found.square[place]);
        // These two are about the closing speed and twice the overlap, times the reach.
        const Float closing =
            each(test.closing_slack) - hn::Load(float_tag, &found.approach[place]);
        const Float narrow = hn::Max(reach - each(test.slack), each(0));
        const Float overlap = hn::Max(hn::MulSub(narrow, narrow, square), each(0));
        const Float taken = hn::Min(
            hn::MulAdd(each(test.speed_per_overlap), overlap, each(test.gentle_speed) * reach),
            each(test.top_speed) * reach);
        const Float wide = hn::MulAdd(reach, each(test.widening), each(test.slack));
        const Float wider = wide + each(test.near_gap);
        bits.touching |=
            bits_unless(hn::MulAdd(closing, each(test.lookahead), wide * wide) < square) << place;
        bits.fast |= bits_unless(closing < taken) << place;
        bits.near |= bits_unless(wider * wider < square) << place;
    }
    for (std::size_t place = 0; test.is_periodic && place < count; place += float_width) {
        const std::uint64_t unsure =
            bits_unless(hn::Load(float_tag, &found.reach[place]) < each(test.greatest_reach))
            << place;
        bits = {bits.touching | unsure, bits.fast | unsure, bits.near | unsure};
    }
    const std::uint64_t used = count < PairBits::most ? (1ULL << count) - 1 : ~0ULL;
    return {bits.touching & used, bits.fast & used, bits.near & used};
}

HWY_FLATTEN void scan(std::span<const NeighborPair> pairs, const RoughTest& test, PairBits* bits) {
    for (std::size_t first = 0; first < pairs.size(); first += PairBits::most) {
        const std::span own = pairs.subspan(first, std::min(PairBits::most, pairs.size() - first));
        Separations found;
        if (test.is_periodic) {
            separate<true>(own, test, found);
        } else {
            separate<false>(own, test, found);
        }
        *bits++ = judge(found, own.size(), test);
    }
}

HWY_FLATTEN void list_fast(std::span<const std::uint32_t> slots, const FloatBody* bodies,
                           float speed, std::vector<std::uint32_t>& fast) {
    for (std::size_t first = 0; first < slots.size(); first += PairBits::most) {
        const std::span own = slots.subspan(first, std::min(PairBits::most, slots.size() - first));
        std::uint64_t bits = 0;
        std::size_t place = 0;
        for (; place + float_width <= own.size(); place += float_width) {
            const Float3 velocity = gather_floats([&](std::size_t lane, std::size_t part) {
                                        return floats_of(bodies[own[place + lane]], part);
                                    }).second;
            bits |= bits_unless(fused_dot(velocity, velocity) < each(speed * speed)) << place;
        }
        for (; place < own.size(); ++place) {
            const Vec3 velocity = widened(bodies[own[place]].velocity);
            bits |= (squared(velocity) < speed * speed ? 0ULL : 1ULL) << place;
        }
        visit_bits(bits, 0, [&](std::uint32_t i) { fast.push_back(own[i]); });
    }
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(scan);
HWY_EXPORT(list_fast);

RoughTest::RoughTest(const ApproachTest& test, const FloatBodies& flights, const Space& space)
    : bodies(flights.bodies()),
      is_periodic(any(space.periodic)),
      period(space.size / flights.units().length),
      inverse_period(glm::vec3(space.periodic) / period),
      widening(static_cast<float>(1 + test.negligible_gap)),
      lookahead(static_cast<float>(2.01 * test.duration / flights.units().time)),
      // A little under those of `ApproachTest::taken`.
      gentle_speed(static_cast<float>(0.89 * test.gentle_speed / flights.units().speed)),
      speed_per_overlap(
          static_cast<float>(0.89 / 2 * test.speed_per_overlap * flights.units().time)),
      top_speed(static_cast<float>(0.89 * test.top_speed / flights.units().speed)) {
    follow(flights);
}

void RoughTest::follow(const FloatBodies& flights) {
    // A pair's speed is at most twice the top one.
    slack = flights.slack() + float_error * flights.top_speed() * lookahead;
    const float half_period =
        0.5F / std::max({inverse_period.x, inverse_period.y, inverse_period.z, 1e-30F});
    greatest_reach = half_period / (1.01F * widening) - flights.top_speed() * lookahead - slack;
    closing_slack = 4 * flights.top_speed() * slack;
}

void test_pairs(std::span<const NeighborPair> pairs, const RoughTest& test, PairBits* bits) {
    HWY_DYNAMIC_DISPATCH(scan)(pairs, test, bits);
}

void find_fast(std::span<const std::uint32_t> slots, const FloatBodies& flights, double speed,
               std::vector<std::uint32_t>& fast) {
    HWY_DYNAMIC_DISPATCH(list_fast)
    (slots, flights.bodies(), static_cast<float>(speed / flights.units().speed), fast);
}

}  // namespace carom::stepped
#endif
