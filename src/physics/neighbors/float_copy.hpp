#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/floats.hpp"

// The float copy holds every path in floats, eight to a block, for testing in vector lanes. Paths
// are straight, because they are seen from a frame that falls with gravity. Lengths are in box
// sides and times in windows, so no scale overflows a float.

namespace carom {

struct FloatPath {
    Floats start;   ///< At the window's start.
    Floats travel;  ///< Over the whole window.
    float radius;   ///< With slack for rounding.
};

struct alignas(32) FloatBlock {
    static constexpr std::uint32_t lanes = 8;
    using Lanes = std::array<float, lanes>;
    std::array<Lanes, 3> start;
    std::array<Lanes, 3> travel;
    Lanes radius;

    void set(std::uint32_t lane, const FloatPath& path) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            start[axis][lane] = path.start[axis];
            travel[axis][lane] = path.travel[axis];
        }
        radius[lane] = path.radius;
    }
};

/// The slack, as a share of the sizes of a path's numbers. Storing, shifting and subtracting two
/// paths, and finding their closest approach, lose under 24 roundings of 2⁻²⁴; this allows 64.
inline constexpr float float_slack = 0x1p-18F;

/// A path to test between two times, given as fractions of the window.
struct Probe {
    FloatPath path;
    float from;
    float until;
};

/// Four runs of consecutive blocks, of which any may be empty.
struct BlockRuns {
    Ints firsts;
    Ints sizes;

    /// The blocks that hold these runs of slots. Testing their other lanes too is harmless.
    [[nodiscard]] static BlockRuns holding(Ints first_slots, Ints end_slots) {
        static_assert(FloatBlock::lanes == 1U << 3U);
        const Ints firsts = first_slots >> 3;
        return {firsts, (((end_slots + 7) >> 3) - firsts) & (first_slots < end_slots)};
    }

    [[nodiscard]] std::uint32_t size() const { return sizes[0] + sizes[1] + sizes[2] + sizes[3]; }

    /// Writes their numbers and returns how many. It writes four at a time, and so up to four too
    /// many, which spares most runs a branch that cannot be foreseen.
    std::uint32_t list(std::uint32_t* blocks) const {
        std::uint32_t count = 0;
        for (int run = 0; run < 4; ++run) {
            const std::int32_t length = sizes[run];
            Ints numbers = firsts[run] + Ints{0, 1, 2, 3};
            std::memcpy(blocks + count, &numbers, sizeof numbers);
            for (std::int32_t done = 4; done < length; done += 4) [[unlikely]] {
                numbers += 4;
                std::memcpy(blocks + count + done, &numbers, sizeof numbers);
            }
            count += length;
        }
        return count;
    }
};

/// A probe and the blocks to test it against. Most searches are one scan.
struct Scan {
    Probe probe;
    BlockRuns runs;
    Ints periods;        ///< From the box of the searching sphere's `Flight` to that of the blocks.
    std::uint32_t slot;  ///< Of the searching sphere.
    std::uint32_t own_lanes;  ///< A bit for each lane of its block that is not to pass.
    std::uint32_t partner;    ///< One more slot that is not to pass.
    std::uint32_t tag;        ///< For whoever searches.
};

struct FilterMatch {
    std::uint32_t scan;
    std::uint32_t slot;
    float earliest;  ///< A fraction of the window, or -1 for one that may touch from the start.
};

/// Where the filter works. The first three have a place for each block of the scans, and `padding`.
struct FilterSpace {
    static constexpr std::uint32_t padding = 64;

    std::uint32_t* blocks;
    std::uint32_t* scans;
    std::uint8_t* lanes;   ///< A bit for each that passed.
    std::uint8_t* veils;   ///< By block of the float copy: lanes not to pass. All 0 between calls.
    FilterMatch* matches;  ///< With a place for every lane.
};

/// Writes a match for each lane that may touch its scan's probe, and returns how many. It may pass
/// too many, but never too few. A lane whose radius is NaN never passes.
using Filter = std::size_t (*)(const FloatBlock* float_copy, std::span<const Scan> scans,
                               FilterSpace space);

inline constexpr std::uint32_t most_still_blocks = 32;

/// The same where nothing moves, for one path and up to `most_still_blocks`. It writes the slots.
using StillFilter = std::uint32_t (*)(const FloatBlock* float_copy,
                                      std::span<const std::uint32_t> blocks, const FloatPath& path,
                                      std::uint32_t* passed);

struct Filters {
    Filter moving = nullptr;
    StillFilter still = nullptr;
};

/// Those for the widest vectors that this processor has.
[[nodiscard]] Filters best_filters();

}  // namespace carom
