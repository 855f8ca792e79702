#include "physics/neighbors/float_copy.hpp"

// Highway includes this file once for each instruction set, and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/neighbors/float_copy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, FloatBlock::lanes>;
using Real = hn::Vec<Tag>;
constexpr Tag tag;

/// The lanes' paths as the probe sees them. Fused multiply-adds are safe here: they change which
/// lanes pass, never a result.
struct Relative {
    Real x, y, z;
    Real u, v, w;
    Real reach_squared;
    Real pace;     // Speed squared.
    Real nearest;  // The time of the closest approach.

    [[nodiscard]] HWY_INLINE Real distance_squared(Real time) const {
        const Real dx = hn::MulAdd(u, time, x);
        const Real dy = hn::MulAdd(v, time, y);
        const Real dz = hn::MulAdd(w, time, z);
        return hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, dz * dz));
    }
};

HWY_INLINE Relative relative(const FloatBlock& block, std::size_t lane, const FloatPath& own) {
    const Real x = hn::Set(tag, own.start[0]) - hn::Load(tag, &block.start[0][lane]);
    const Real y = hn::Set(tag, own.start[1]) - hn::Load(tag, &block.start[1][lane]);
    const Real z = hn::Set(tag, own.start[2]) - hn::Load(tag, &block.start[2][lane]);
    const Real u = hn::Set(tag, own.travel[0]) - hn::Load(tag, &block.travel[0][lane]);
    const Real v = hn::Set(tag, own.travel[1]) - hn::Load(tag, &block.travel[1][lane]);
    const Real w = hn::Set(tag, own.travel[2]) - hn::Load(tag, &block.travel[2][lane]);
    const Real reach = hn::Set(tag, own.radius) + hn::Load(tag, &block.radius[lane]);
    const Real closing =
        hn::NegMulAdd(x, u, hn::NegMulAdd(y, v, hn::NegMulAdd(z, w, hn::Zero(tag))));
    const Real pace = hn::MulAdd(u, u, hn::MulAdd(v, v, hn::MulAdd(w, w, hn::Set(tag, 1e-20F))));
    return {x, y, z, u, v, w, reach * reach, pace, closing / pace};
}

HWY_INLINE unsigned bits_of(hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0];
}

/// A bit for each lane that comes within reach.
HWY_INLINE unsigned lanes_within_reach(const FloatBlock& block, const Probe& probe) {
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < FloatBlock::lanes; lane += hn::Lanes(tag)) {
        const Relative path = relative(block, lane, probe.path);
        const Real closest =
            hn::Min(hn::Max(path.nearest, hn::Set(tag, probe.from)), hn::Set(tag, probe.until));
        bits |= bits_of(path.distance_squared(closest) < path.reach_squared) << lane;
    }
    return bits;
}

/// The same where nothing moves.
HWY_INLINE unsigned lanes_touching(const FloatBlock& block, const FloatPath& own) {
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < FloatBlock::lanes; lane += hn::Lanes(tag)) {
        const Relative path = relative(block, lane, own);
        const Real distance_squared =
            hn::MulAdd(path.x, path.x, hn::MulAdd(path.y, path.y, path.z * path.z));
        bits |= bits_of(distance_squared < path.reach_squared) << lane;
    }
    return bits;
}

/// When each comes within reach. The slack in the reach makes that earlier than any true contact.
HWY_INLINE void find_entries(const FloatBlock& block, const Probe& probe,
                             FloatBlock::Lanes& times) {
    for (std::size_t lane = 0; lane < FloatBlock::lanes; lane += hn::Lanes(tag)) {
        const Relative path = relative(block, lane, probe.path);
        const Real depth =
            hn::Max(path.reach_squared - path.distance_squared(path.nearest), hn::Zero(tag));
        const Real entry =
            hn::Min(path.nearest - hn::Sqrt(depth / path.pace), hn::Set(tag, probe.until));
        const auto starts_near =
            path.distance_squared(hn::Set(tag, probe.from)) < path.reach_squared;
        hn::StoreU(hn::IfThenElse(starts_near, hn::Set(tag, -1), entry), tag, &times[lane]);
    }
}

HWY_FLATTEN std::uint32_t filter_blocks(const FloatBlock* float_copy,
                                        std::span<const std::uint32_t> listed, const Probe& probe,
                                        FilterMatch* passed) {
    const Probe own = probe;  // A copy, which the stores cannot alias.
    // No branch or address here depends on a block's contents, so all are fetched at once.
    std::array<std::uint32_t, most_blocks_filtered> masks;
    std::uint32_t blocks_hit = 0;
    for (std::size_t i = listed.size(); i-- > 0;) {
        masks[i] = lanes_within_reach(float_copy[listed[i]], own);
        blocks_hit = 2 * blocks_hit + (masks[i] != 0 ? 1 : 0);
    }
    std::uint32_t count = 0;
    for (; blocks_hit != 0; blocks_hit &= blocks_hit - 1) {
        const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero32(blocks_hit);
        FloatBlock::Lanes times;
        find_entries(float_copy[listed[i]], own, times);
        unsigned bits = masks[i];
        do {
            const auto lane = static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
            passed[count++] = {listed[i] * FloatBlock::lanes + lane, times[lane]};
            bits &= bits - 1;
        } while (bits != 0);
    }
    return count;
}

HWY_FLATTEN std::uint32_t filter_still_blocks(const FloatBlock* float_copy,
                                              std::span<const std::uint32_t> listed,
                                              const Probe& probe, FilterMatch* passed) {
    const FloatPath own = probe.path;
    std::uint32_t count = 0;
    // The bits of eight blocks at a time, for fewer branches that cannot be foreseen.
    for (std::size_t first = 0; first < listed.size(); first += 8) {
        std::uint64_t bits = 0;
        for (std::size_t i = std::min(first + 8, listed.size()); i-- > first;)
            bits = bits << FloatBlock::lanes | lanes_touching(float_copy[listed[i]], own);
        for (; bits != 0; bits &= bits - 1) {
            const auto bit = static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits));
            passed[count++] = {listed[first + bit / FloatBlock::lanes] * FloatBlock::lanes +
                                   bit % FloatBlock::lanes,
                               -1};
        }
    }
    return count;
}

Filter filter(bool still) {
    return still ? filter_still_blocks : filter_blocks;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(filter);

Filter best_filter(bool still) {
    return HWY_DYNAMIC_DISPATCH(filter)(still);
}

}  // namespace carom
#endif
