#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/space.hpp"

// Orders in which neighbours in space tend to be neighbours in memory.

namespace carom {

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
