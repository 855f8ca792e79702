#include "physics/stepped/impact_lanes.hpp"

#include <bit>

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

HWY_FLATTEN std::size_t scan(std::span<const NeighborPair> pairs, const std::uint64_t* lasting,
                             const Body* bodies, const ApproachTest& shared, std::uint32_t* found) {
    const ApproachTest test = shared;
    std::size_t count = 0;
    std::uint32_t first = 0;
    // Sixty-four at a time, for fewer branches that cannot be foreseen. Every vector width leaves
    // the same pairs over.
    while (pairs.size() - first >= row_size) {
        const std::uint32_t start = first;
        const std::size_t end =
            std::min<std::size_t>(start + 64, pairs.size() / row_size * row_size);
        std::uint64_t touching = 0;
        std::uint64_t fast = 0;
        for (; first < end; first += width) {
            const auto [offset, reach, velocity, mobility] = relative_bodies(bodies, &pairs[first]);
            // These are about the closing speed and twice the overlap, both times the reach.
            const Real closing = hn::Neg(dot(offset, velocity));
            const Real overlap = reach * reach - dot(offset, offset);
            const Real taken =
                hn::Min(all(test.gentle_speed) * reach +
                            all(test.speed_per_overlap / 2) * hn::Max(overlap, all(0)),
                        all(test.top_speed) * reach);
            touching |= bits_of(overlap + closing * all(2 * test.duration) > all(0))
                        << (first - start);
            fast |= bits_of(closing > all(0.9) * taken) << (first - start);
        }
        for (std::uint64_t bits = touching & (fast | ~lasting[start / 64]); bits != 0;
             bits &= bits - 1)
            found[count++] = start + std::countr_zero(bits);
    }
    for (; first < pairs.size(); ++first) found[count++] = first;
    return count;
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::stepped {

HWY_EXPORT(scan);

std::size_t find_approaching(std::span<const NeighborPair> pairs, const std::uint64_t* lasting,
                             const Body* bodies, const ApproachTest& test, std::uint32_t* found) {
    return HWY_DYNAMIC_DISPATCH(scan)(pairs, lasting, bodies, test, found);
}

}  // namespace carom::stepped
#endif
