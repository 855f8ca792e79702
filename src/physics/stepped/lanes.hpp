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

using FloatTag = hn::CappedTag<float, row_size>;
using Float = hn::Vec<FloatTag>;
inline constexpr FloatTag float_tag;
inline constexpr std::size_t float_width = hn::MaxLanes(float_tag);

struct Float3 {
    Float x, y, z;
};

HWY_INLINE Float each(double value) {
    return hn::Set(float_tag, static_cast<float>(value));
}

// For `Real3` and `Float3`.
template <class Triple>
HWY_INLINE Triple plus(const Triple& a, const Triple& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class Triple>
HWY_INLINE Triple minus(const Triple& a, const Triple& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <class Triple>
HWY_INLINE Triple scaled(const Triple& a, decltype(a.x) factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
template <class Triple>
HWY_INLINE decltype(Triple::x) dot(const Triple& a, const Triple& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class Triple>
HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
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

using RowParts = std::array<Real, row_size / width>;

/// Calls `write(lane, parts)` with each lane's row.
template <class Write>
HWY_INLINE void scatter(const Columns& columns, Write write) {
    const auto& [first, fourth, second, last] = columns;
    std::array v{first.x, first.y, first.z, fourth, second.x, second.y, second.z, last};
    transpose(v);
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < width; ++lane) {
        RowParts parts;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = v[i * width + lane];
        write(lane, parts);
    }
}

/// The factors are powers of two, so fusing changes no sum.
template <class AnyRow>
HWY_INLINE void add_to_row(AnyRow& row, const RowParts& parts, const Row& factors) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::size_t first = i * width;
        set_part(row, first, hn::MulAdd(parts[i], part_of(factors, first), part_of(row, first)));
    }
}

/// `read(lane)` gives each lane's vector. This is slow, and for rare cases.
template <class Read>
HWY_INLINE Real3 gather_singly(Read read) {
    alignas(64) std::array<Row, 3> parts;
    for (std::size_t lane = 0; lane < width; ++lane) {
        const Vec3 vector = read(lane);
        for (int axis = 0; axis < 3; ++axis) parts[axis][lane] = vector[axis];
    }
    return {part_of(parts[0], 0), part_of(parts[1], 0), part_of(parts[2], 0)};
}

struct Real4 {
    Real3 vector;
    Real fourth;
};

/// Turns rows of four numbers into columns. `read(tag, lane, first)` gives a part of that lane's
/// row.
template <class Read, class Lanes = Tag>
HWY_INLINE Real4 gather_quads(Read read, Lanes lanes = {}) {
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
    return {{v[0], v[1], v[2]}, v[3]};
}

/// As `part_of`, for the eight floats that begin with `row`.
template <class Start>
HWY_INLINE Float floats_of(const Start& row, std::size_t first) {
    return hn::LoadU(float_tag, reinterpret_cast<const float*>(&row) + first);
}

/// As `Columns`.
struct FloatColumns {
    Float3 first;
    Float fourth;
    Float3 second;
    Float last;
};

/// `read(lane, first)` gives a part of that lane's row of floats.
template <class Read, class Lanes = FloatTag>
HWY_INLINE FloatColumns gather_floats(Read read, Lanes lanes = {}) {
    std::array<hn::Vec<Lanes>, row_size> v{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < row_size; ++i) v[i] = read(i % float_width, i - i % float_width);
    if constexpr (hn::MaxLanes(Lanes{}) > 1) {
        // Two rounds transpose each square of four by four.
#pragma GCC unroll 2
        for (int round = 0; round < 2; ++round) {
            v = {InterleaveLower(lanes, v[0], v[2]), InterleaveUpper(lanes, v[0], v[2]),
                 InterleaveLower(lanes, v[1], v[3]), InterleaveUpper(lanes, v[1], v[3]),
                 InterleaveLower(lanes, v[4], v[6]), InterleaveUpper(lanes, v[4], v[6]),
                 InterleaveLower(lanes, v[5], v[7]), InterleaveUpper(lanes, v[5], v[7])};
        }
    }
    if constexpr (hn::MaxLanes(Lanes{}) > 4) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) {
            const auto low = v[i];
            v[i] = ConcatLowerLower(lanes, v[i + 4], low);
            v[i + 4] = ConcatUpperUpper(lanes, v[i + 4], low);
        }
    }
    return {{v[0], v[1], v[2]}, v[3], {v[4], v[5], v[6]}, v[7]};
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
