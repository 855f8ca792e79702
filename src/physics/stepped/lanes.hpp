// Spheres keep their numbers in rows, a cache line each, and vector code wants one number of many
// spheres. This turns one into the other. Highway includes it once for each instruction set.
#if defined(CAROM_STEPPED_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_STEPPED_LANES
#undef CAROM_STEPPED_LANES
#else
#define CAROM_STEPPED_LANES
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "physics/stepped/assembly.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::size_t row_size = 8;
using Row = std::array<double, row_size>;

// Nothing here is fused or approximate, since these numbers are results.
using Tag = hn::CappedTag<double, row_size>;
using Real = hn::Vec<Tag>;
inline constexpr Tag tag;
inline constexpr std::size_t width = hn::MaxLanes(tag);

struct Real3 {
    Real x, y, z;
};

HWY_INLINE Real all(double value) {
    return hn::Set(tag, value);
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
HWY_INLINE Real dot(const Real3& a, const Real3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Real3 cross(const Real3& a, const Real3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A vector's worth of any aligned row, from its number `first`.
template <class AnyRow>
HWY_INLINE Real part_of(const AnyRow& row, std::size_t first) {
    static_assert(sizeof row == sizeof(Row));
    return hn::Load(tag, reinterpret_cast<const double*>(&row) + first);
}

template <class AnyRow>
HWY_INLINE void set_part(AnyRow& row, std::size_t first, Real part) {
    static_assert(sizeof row == sizeof(Row));
    hn::Store(part, tag, reinterpret_cast<double*>(&row) + first);
}

/// Trades the odd groups of `Size` lanes in `low` for the even ones in `high`. The names are
/// unqualified because the scalar target, which never comes here, lacks some.
template <std::size_t Size, class Vector>
HWY_INLINE void trade(Vector& low, Vector& high) {
    const hn::DFromV<Vector> lanes;
    const Vector first = low;
    if constexpr (Size == 1) {
        low = InterleaveLower(lanes, first, high);
        high = InterleaveUpper(lanes, first, high);
    } else if constexpr (2 * Size == width) {
        low = ConcatLowerLower(lanes, high, first);
        high = ConcatUpperUpper(lanes, high, first);
    } else {
        low = OddEvenBlocks(SwapAdjacentBlocks(high), first);
        high = OddEvenBlocks(high, SwapAdjacentBlocks(first));
    }
}

/// Transposes each square of `width` vectors.
template <std::size_t Size = 1, std::size_t Count>
HWY_INLINE void transpose(std::array<Real, Count>& vectors) {
    if constexpr (Size < std::min(width, Count)) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Count; ++i) {
            if ((i & Size) == 0) trade<Size>(vectors[i], vectors[i + Size]);
        }
        transpose<2 * Size>(vectors);
    }
}

/// The rows of `width` lanes. Each is two vectors, and a number after each.
struct Columns {
    Real3 first;
    Real fourth;
    Real3 second;
    Real last;
};

/// `read(lane, first)` gives a part of that lane's row.
template <class Read>
HWY_INLINE Columns gather(Read read) {
    std::array<Real, row_size> v{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < row_size; ++i) v[i] = read(i % width, i - i % width);
    transpose(v);
    return {{v[0], v[1], v[2]}, v[3], {v[4], v[5], v[6]}, v[7]};
}

/// Calls `write(lane, first, part)` for each part of the first `count` lanes' rows.
template <class Write>
HWY_INLINE void scatter(const Columns& columns, std::size_t count, Write write) {
    const auto& [first, fourth, second, last] = columns;
    std::array v{first.x, first.y, first.z, fourth, second.x, second.y, second.z, last};
    transpose(v);
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < width; ++lane) {
        if (lane == count) return;
#pragma GCC unroll 8
        for (std::size_t start = 0; start < row_size; start += width)
            write(lane, start, v[start + lane]);
    }
}

/// For each pair, the body of `b` as `a` sees it, with the radii and the inverse masses of both.
/// Fusing cannot change a sum with factors of ±1.
template <class Pair>
HWY_INLINE Columns relative_bodies(const Body* bodies, const Pair* pairs) {
    alignas(64) static constexpr Row signs{-1, -1, -1, 1, -1, -1, -1, 1};
    return gather([&](std::size_t lane, std::size_t first) {
        return hn::MulAdd(part_of(bodies[pairs[lane].a], first), part_of(signs, first),
                          part_of(bodies[pairs[lane].b], first));
    });
}

/// Like `gather`, for rows of four numbers, of which it keeps three. `read(tag, lane, first)` gives
/// a part of that lane's row.
template <class Read, class Lanes = Tag>
HWY_INLINE Real3 gather_vectors(Read read, Lanes lanes = {}) {
    std::array<Real, 4> v{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < v.size(); ++i) {
        if constexpr (hn::MaxLanes(Lanes{}) > 4) {
            const hn::Half<Lanes> half;
            v[i] = Combine(lanes, read(half, i + 4, 0), read(half, i, 0));
        } else {
            v[i] = read(lanes, i % width, i - i % width);
        }
    }
    transpose(v);
    return {v[0], v[1], v[2]};
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
