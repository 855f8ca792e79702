#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/space.hpp"

// Orders in which neighbours in space tend to be neighbours in memory.

namespace carom {

/// A hash of a cell of a grid without bounds. Cells in a row get consecutive keys, so that their
/// buckets share a cache line.
[[nodiscard]] inline std::uint64_t cell_key(std::int64_t x, std::int64_t y, std::int64_t z) {
    return static_cast<std::uint64_t>(x) + static_cast<std::uint64_t>(y) * 0x9E3779B97F4A7C15U +
           static_cast<std::uint64_t>(z) * 0xC2B2AE3D27D4EB4FU;
}

/// Points in one small part of the box go by `tie_breaker`.
[[nodiscard]] std::uint64_t locality_key(Vec3 point, const Space& space,
                                         std::uint32_t tie_breaker = 0);

/// Places in `keys`, in rising order. Each is a `locality_key`.
[[nodiscard]] std::vector<std::uint32_t> sorted_order(std::span<const std::uint64_t> keys);

/// Places in `spheres`, large size classes first and then by `locality_key`: the order in which a
/// `SphereIndex` is quickest to fill.
[[nodiscard]] std::vector<std::uint32_t> indexing_order(std::span<const Particle> spheres,
                                                        const Space& space);

}  // namespace carom
