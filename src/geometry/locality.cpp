#include "geometry/locality.hpp"

#include <bit>
#include <numeric>

namespace carom {
namespace {

/// Seven for each axis, above those of the tie-breaker.
constexpr int key_bits = 3 * 7 + 32;

}  // namespace

std::uint64_t locality_key(Vec3 point, const Space& space, std::uint32_t tie_breaker) {
    const glm::uvec3 cell{clamp((point - space.low) / space.size, 0.0, 1.0) * 127.0};
    return std::uint64_t{cell.z << 14U | cell.y << 7U | cell.x} << 32U | tie_breaker;
}

std::vector<std::uint32_t> sorted_order(std::span<const std::uint64_t> keys) {
    // Counting into about as many buckets as keys leaves only a few for each to sort.
    const int shift = std::max(32, key_bits + 1 - static_cast<int>(std::bit_width(keys.size())));
    std::vector<std::uint32_t> starts((1ULL << key_bits >> shift) + 1);
    for (const std::uint64_t key : keys) ++starts[key >> shift];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> order(keys.size());
    for (std::uint32_t i = 0; i < keys.size(); ++i) order[--starts[keys[i] >> shift]] = i;
    for (std::size_t bucket = 1; bucket < starts.size(); ++bucket) {
        if (starts[bucket] - starts[bucket - 1] < 2) continue;
        std::sort(order.begin() + starts[bucket - 1], order.begin() + starts[bucket],
                  [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    }
    return order;
}

std::vector<std::uint32_t> indexing_order(std::span<const Particle> spheres, const Space& space) {
    std::vector<std::uint64_t> keys(spheres.size());
    for (std::uint32_t i = 0; i < spheres.size(); ++i) {
        const auto smallness = static_cast<std::uint64_t>(1024 - std::ilogb(spheres[i].radius));
        keys[i] = smallness << key_bits | locality_key(spheres[i].position, space, i);
    }
    std::ranges::sort(keys);
    std::vector<std::uint32_t> order(keys.size());
    std::ranges::transform(keys, order.begin(),
                           [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
    return order;
}

}  // namespace carom
