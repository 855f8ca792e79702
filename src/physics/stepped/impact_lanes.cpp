#include "physics/stepped/impact_lanes.hpp"

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/impact_lanes.cpp"
#include <hwy/foreach_target.h>

#include "physics/stepped/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

HWY_INLINE std::uint64_t bits_of(hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, mask, bits.data());
    return bits[0];
}

HWY_INLINE Real fused_dot(const Real3& a, const Real3& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

/// Tests up to 64 pairs. The last one also fills any spare lanes.
template <bool MayWrap>
HWY_INLINE PairBits test_word(std::span<const NeighborPair> pairs, const Body* bodies, Vec3 period,
                              const ApproachTest& test, double near_gap) {
    alignas(64) static constexpr Row signs{-1, -1, -1, 1, -1, -1, -1, 1};
    alignas(64) std::array<std::array<double, PairBits::most>, 3> shifts;
    for (std::size_t i = 0; MayWrap && i < (pairs.size() + width - 1) / width * width; ++i) {
        for (int axis = 0; axis < 3; ++axis)
            shifts[axis][i] = pairs[std::min(i, pairs.size() - 1)].shift[axis] * period[axis];
    }
    PairBits bits;
    const auto test_lanes = [&](std::size_t place, auto pair_in) {
        auto [offset, reach, velocity, unused] = gather([&](std::size_t lane, std::size_t first) {
            return hn::MulAdd(part_of(bodies[pair_in(lane).a], first), part_of(signs, first),
                              part_of(bodies[pair_in(lane).b], first));
        });
        if (test.start != 0) offset = plus(offset, scaled(velocity, all(test.start)));
        if (MayWrap) {
            offset = plus(offset,
                          Real3{hn::Load(tag, &shifts[0][place]), hn::Load(tag, &shifts[1][place]),
                                hn::Load(tag, &shifts[2][place])});
        }
        // It is a little more generous than `ImpactPredictor::may_meet`, so its rounding decides
        // nothing. `closing` and `overlap` are about those and twice those, times the reach.
        const Real closing = hn::Neg(fused_dot(offset, velocity));
        const Real square = fused_dot(offset, offset);
        const Real overlap = hn::Max(hn::MulSub(reach, reach, square), all(0));
        const Real taken = hn::Min(hn::MulAdd(all(0.89 * test.speed_per_overlap / 2), overlap,
                                              all(0.89 * test.gentle_speed) * reach),
                                   all(0.89 * test.top_speed) * reach);
        const Real wide = reach * all(1 + test.negligible_gap + 1e-12);
        const Real wider = wide + all(near_gap);
        bits.touching |=
            bits_of(hn::MulAdd(closing, all(2.01 * test.duration), wide * wide) > square) << place;
        bits.fast |= bits_of(closing > taken) << place;
        bits.near |= bits_of(wider * wider > square) << place;
    };
    std::size_t place = 0;
    for (; place + width <= pairs.size(); place += width)
        test_lanes(place, [&](std::size_t lane) -> const auto& { return pairs[place + lane]; });
    if (place == pairs.size()) return bits;
    test_lanes(place, [&](std::size_t lane) -> const auto& {
        return pairs[std::min(place + lane, pairs.size() - 1)];
    });
    const std::uint64_t used = (1ULL << pairs.size()) - 1;
    return {bits.touching & used, bits.fast & used, bits.near & used};
}

HWY_FLATTEN void scan(std::span<const NeighborPair> pairs, const Body* bodies, const Space& space,
                      const ApproachTest& shared, double near_gap, PairBits* bits) {
    const ApproachTest test = shared;  // A copy, which the stores cannot alias.
    const bool is_periodic = any(space.periodic);
    for (std::size_t first = 0; first < pairs.size(); first += PairBits::most) {
        const std::span own = pairs.subspan(first, std::min(PairBits::most, pairs.size() - first));
        *bits++ = is_periodic && std::ranges::any_of(own, &NeighborPair::wraps)
                      ? test_word<true>(own, bodies, space.size, test, near_gap)
                      : test_word<false>(own, bodies, space.size, test, near_gap);
    }
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(scan);

void test_pairs(std::span<const NeighborPair> pairs, const Body* bodies, const Space& space,
                const ApproachTest& test, double near_gap, PairBits* bits) {
    HWY_DYNAMIC_DISPATCH(scan)(pairs, bodies, space, test, near_gap, bits);
}

}  // namespace carom::stepped
#endif
