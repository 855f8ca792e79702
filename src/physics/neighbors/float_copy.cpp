#include "physics/neighbors/float_copy.hpp"

#include <algorithm>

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
constexpr std::size_t blocks_fetched_ahead = 16;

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

template <class AnyTag>
HWY_INLINE unsigned bits_of(AnyTag mask_tag, hn::Mask<AnyTag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(mask_tag, mask, bytes.data());
    return bytes[0];
}

/// A bit for each lane that comes within reach.
HWY_INLINE unsigned lanes_within_reach(const FloatBlock& block, const Probe& probe) {
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < FloatBlock::lanes; lane += hn::Lanes(tag)) {
        const Relative path = relative(block, lane, probe.path);
        const Real closest =
            hn::Min(hn::Max(path.nearest, hn::Set(tag, probe.from)), hn::Set(tag, probe.until));
        bits |= bits_of(tag, path.distance_squared(closest) < path.reach_squared) << lane;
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
        bits |= bits_of(tag, distance_squared < path.reach_squared) << lane;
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

/// Tests a scan's blocks, which are listed from `first` to `end`. No branch or address here depends
/// on a block's contents, so all are fetched at once.
HWY_INLINE void test_blocks(const FloatBlock* float_copy, const Scan& scan, std::size_t first,
                            std::size_t end, const FilterSpace& space) {
    const Probe own = scan.probe;  // A copy, which the stores cannot alias.
    std::uint8_t& own_veil = space.veils[scan.slot / FloatBlock::lanes];
    std::uint8_t& partner_veil = space.veils[scan.partner / FloatBlock::lanes];
    own_veil = static_cast<std::uint8_t>(scan.own_lanes);
    partner_veil |= 1U << scan.partner % FloatBlock::lanes;
    for (std::size_t i = first; i < end; ++i) {
        const FloatBlock& ahead = float_copy[space.blocks[i + blocks_fetched_ahead]];
        for (const auto* part : {&ahead.start[0], &ahead.start[2], &ahead.travel[1], &ahead.radius})
            __builtin_prefetch(part);
        const std::uint32_t block = space.blocks[i];
        space.lanes[i] = static_cast<std::uint8_t>(lanes_within_reach(float_copy[block], own) &
                                                   ~unsigned{space.veils[block]});
    }
    own_veil = partner_veil = 0;
}

/// A bit for each of 64 bytes that is not 0.
HWY_INLINE std::uint64_t bytes_set(const std::uint8_t* bytes) {
    constexpr hn::CappedTag<std::uint8_t, 8> byte_tag;
    std::uint64_t zeros = 0;
    for (std::size_t i = 0; i < 64; i += hn::Lanes(byte_tag)) {
        const auto is_zero = hn::LoadU(byte_tag, bytes + i) == hn::Zero(byte_tag);
        zeros |= std::uint64_t{bits_of(byte_tag, is_zero)} << i;
    }
    return ~zeros;
}

HWY_FLATTEN std::size_t filter_scans(const FloatBlock* float_copy, std::span<const Scan> scans,
                                     FilterSpace space) {
    std::size_t listed = 0;
    for (const Scan& scan : scans) listed += scan.runs.list(space.blocks + listed);
    std::fill_n(space.blocks + listed, blocks_fetched_ahead, 0);
    std::fill_n(space.lanes + listed, FilterSpace::padding, 0);
    std::size_t first = 0;
    for (std::uint32_t number = 0; number < scans.size(); ++number) {
        const std::size_t end = first + scans[number].runs.size();
        std::size_t place = first;
        do {
            std::fill_n(space.scans + place, 16, number);
        } while ((place += 16) < end);
        test_blocks(float_copy, scans[number], first, end, space);
        first = end;
    }

    std::size_t count = 0;
    for (first = 0; first < listed; first += 64) {
        for (std::uint64_t hits = bytes_set(space.lanes + first); hits != 0; hits &= hits - 1) {
            const std::size_t i = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(hits);
            const std::uint32_t block = space.blocks[i];
            const std::uint32_t scan = space.scans[i];
            unsigned bits = space.lanes[i];
            FloatBlock::Lanes times;
            find_entries(float_copy[block], scans[scan].probe, times);
            do {
                const auto lane =
                    static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
                space.matches[count++] = {scan, block * FloatBlock::lanes + lane, times[lane]};
                bits &= bits - 1;
            } while (bits != 0);
        }
    }
    return count;
}

HWY_FLATTEN std::uint32_t filter_still_blocks(const FloatBlock* float_copy,
                                              std::span<const std::uint32_t> listed,
                                              const FloatPath& path, std::uint32_t* passed) {
    const FloatPath own = path;
    std::uint32_t count = 0;
    // The bits of eight blocks at a time, for fewer branches that cannot be foreseen.
    for (std::size_t first = 0; first < listed.size(); first += 8) {
        std::uint64_t bits = 0;
        for (std::size_t i = std::min(first + 8, listed.size()); i-- > first;)
            bits = bits << FloatBlock::lanes | lanes_touching(float_copy[listed[i]], own);
        for (; bits != 0; bits &= bits - 1) {
            const auto bit = static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits));
            passed[count++] = listed[first + bit / FloatBlock::lanes] * FloatBlock::lanes +
                              bit % FloatBlock::lanes;
        }
    }
    return count;
}

Filters filters() {
    return {filter_scans, filter_still_blocks};
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(filters);

Filters best_filters() {
    return HWY_DYNAMIC_DISPATCH(filters)();
}

}  // namespace carom
#endif
