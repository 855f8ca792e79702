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

struct FilterMatch {
    std::uint32_t slot;
    float earliest;  ///< A fraction of the window, or -1 for one that may touch from the start.
};

inline constexpr std::uint32_t most_blocks_filtered = 32;

/// Writes a match for each lane of the `listed` blocks that may touch the probe, and returns
/// how many. It may pass too many, but never too few. A lane whose radius is NaN never passes.
using Filter = std::uint32_t (*)(const FloatBlock* float_copy,
                                 std::span<const std::uint32_t> listed, const Probe& probe,
                                 FilterMatch* passed);

/// The one for the widest vectors that this processor has. A `still` one ignores all travel.
[[nodiscard]] Filter best_filter(bool still);

}  // namespace carom
