#include "physics/stepped/impact_lanes.hpp"

#include <bit>

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/stepped/impact_lanes.cpp"
#include <hwy/foreach_target.h>

#include "physics/stepped/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

/// A bit for each pair, by the arithmetic of `BounceTest::stays_calm`.
HWY_INLINE std::uint64_t lively_bits(const NeighborPair* pairs, const Course* courses,
                                     BounceTest test) {
    const auto [offset, reach, velocity, support] = relative_courses(courses, pairs);
    const Real approach = dot(offset, velocity);
    const auto calm =
        hn::Or(dot(offset, offset) + approach * all(2 * test.duration) - reach * reach >= all(0),
               approach + all(0.9 * test.least_speed) * reach >= all(0));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Not(calm), bits.data());
    return bits[0];
}

HWY_FLATTEN std::size_t scan(std::span<const NeighborPair> pairs, const Course* courses,
                             BounceTest test, std::uint32_t* lively) {
    std::size_t count = 0;
    std::uint32_t first = 0;
    // Sixty-four at a time, for fewer branches that cannot be foreseen.
    while (pairs.size() - first >= width) {
        const std::uint32_t start = first;
        std::uint64_t bits = 0;
        for (; first - start < 64 && pairs.size() - first >= width; first += width)
            bits |= lively_bits(&pairs[first], courses, test) << (first - start);
        for (; bits != 0; bits &= bits - 1) lively[count++] = start + std::countr_zero(bits);
    }
    for (; first < pairs.size(); ++first) lively[count++] = first;
    return count;
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(scan);

std::size_t find_lively(std::span<const NeighborPair> pairs, const Course* courses, BounceTest test,
                        std::uint32_t* lively) {
    return HWY_DYNAMIC_DISPATCH(scan)(pairs, courses, test, lively);
}

}  // namespace carom::stepped
#endif
