#include "physics/exact/tiling.hpp"

#include <utility>

namespace carom::exact {
namespace {

/// A window over more spheres than this misses the cache, and takes too much memory.
constexpr double most_in_a_tile = 170'000;
constexpr double fewest_to_cut = 8000;
// Against a window without tiles: the work that threads cannot share, and what they add.
constexpr double serial_share_of_commit = 0.04;
constexpr double serial_share_of_replay = 0.12;
constexpr double cost_of_copying = 1.2;
/// Slots run along x, so cuts across that axis scatter a tile's own spheres among its copies.
constexpr double cost_of_cutting_rows = 0.005;

/// How many slabs to cut along each axis.
glm::ivec3 best_counts(double spheres, const Space& space, Vec3 extent,
                       const Tiling::Demands& demands, int most_slabs) {
    const int threads = demands.threads;
    const double serial = demands.commits ? serial_share_of_commit : serial_share_of_replay;
    // Going without tiles is poor for many spheres, but better than halos that are most of the box.
    double least_cost = spheres > 1.5 * most_in_a_tile ? 2.2 : 0.93;
    glm::ivec3 best{1};
    const double most_tiles = 4 * (threads + spheres / most_in_a_tile);
    const int most_layers = space.dimensions == 3 ? most_slabs : 1;
    for (int x = 1; x <= most_slabs; ++x) {
        for (int y = 1; y <= most_slabs; ++y) {
            for (int z = 1; z <= most_layers && x * y * z <= most_tiles; ++z) {
                const Vec3 counts{x, y, z};
                // Copies cost less than its own spheres, since the halo narrows.
                const auto share_with = [&](double halo) {
                    double share = 1;
                    for (int axis = 0; axis < 3; ++axis) {
                        const double sides = space.periodic[axis] ? 2 : 2 - 2 / counts[axis];
                        if (counts[axis] > 1)
                            share *= 1 / counts[axis] + sides * halo / extent[axis];
                    }
                    return share;
                };
                const double cost = cost_of_copying * share_with(0.85 * demands.halo) *
                                        std::ceil(1.0 * x * y * z / threads) +
                                    serial + (x > 1 ? cost_of_cutting_rows : 0);
                if (cost >= least_cost || share_with(demands.halo) * spheres > most_in_a_tile)
                    continue;
                least_cost = cost;
                best = {x, y, z};
            }
        }
    }
    return best;
}

}  // namespace

Tiling::Tiling(const Bodies& bodies, const Space& space, glm::ivec3 counts)
    : space_(space),
      counts_(counts),
      cut_periods_(space.periodic && greaterThan(counts, glm::ivec3{1})) {
    const std::size_t samples = std::min<std::size_t>(bodies.size(), 4096);
    for (int axis = 0; axis < 3; ++axis) {
        cuts_[axis][0] = cut_periods_[axis] ? space.low[axis] : -HUGE_VAL;
        cuts_[axis][counts[axis]] = cut_periods_[axis] ? space.high()[axis] : HUGE_VAL;
        if (counts[axis] == 1) continue;
        std::vector<double> places(samples);
        for (std::size_t i = 0; i < samples; ++i)
            places[i] = bodies.flights[(2 * i + 1) * bodies.size() / (2 * samples)].position[axis];
        auto below = places.begin();
        for (int cut = 1; cut < counts[axis]; ++cut) {
            const auto at =
                places.begin() + static_cast<std::ptrdiff_t>(samples * cut / counts[axis]);
            std::nth_element(std::exchange(below, at), at, places.end());
            cuts_[axis][cut] = std::clamp(*at, cuts_[axis][0], cuts_[axis][counts[axis]]);
        }
    }
}

std::optional<Tiling> Tiling::choose(const Bodies& bodies, const Space& space,
                                     const WindowScale& scale, const Demands& demands,
                                     const Tuning& tuning) {
    const auto spheres = static_cast<double>(bodies.size());
    glm::ivec3 counts{tuning.tiles, tuning.tiles, space.dimensions == 3 ? tuning.tiles : 1};
    if (tuning.tiles == 0) {
        if (spheres < fewest_to_cut) return std::nullopt;
        counts = best_counts(spheres, space, scale.occupied.high - scale.occupied.low, demands,
                             most_slabs);
    }
    if (counts == glm::ivec3{1}) return std::nullopt;

    const Tiling tiling(bodies, space, counts);
    for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
        // A tile must see every impact in its region, and sees none across the ends of its frame.
        const Region region = tiling.region(tile);
        const Vec3 needed =
            region.high - region.low + 2 * demands.largest_radius + 4.0 * scale.margin;
        if (any(tiling.cut_periods_ && greaterThan(needed, space.size))) return std::nullopt;
    }
    return tiling;
}

Region Tiling::region(std::size_t tile) const {
    Region region;
    for (int axis = 0; axis < 3; ++axis) {
        region.low[axis] = cuts_[axis][tile % counts_[axis]];
        region.high[axis] = cuts_[axis][tile % counts_[axis] + 1];
        tile /= counts_[axis];
    }
    return region;
}

Coverage Tiling::coverage(std::size_t tile, const Region& occupied, double halo) const {
    const Region own = region(tile);
    Coverage coverage{
        {max(own.low - halo, occupied.low), min(own.high + halo, occupied.high)}, 1, cut_periods_};
    for (int axis = 0; axis < 3; ++axis) {
        if (!cut_periods_[axis]) continue;
        const double reach =
            std::min(halo, (space_.size[axis] - own.high[axis] + own.low[axis]) / 2);
        coverage.region.low[axis] = own.low[axis] - reach;
        coverage.region.high[axis] = own.high[axis] + reach;
    }
    return coverage;
}

unsigned Tiling::slabs_meeting(const Region& region, int axis) const {
    if (counts_[axis] == 1) return 1;
    const double period = space_.size[axis];
    const bool wraps = cut_periods_[axis] && (region.low[axis] <= cuts_[axis][0] ||
                                              region.high[axis] >= cuts_[axis][counts_[axis]]);
    unsigned slabs = 0;
    for (int slab = 0; slab < counts_[axis]; ++slab) {
        const double low = cuts_[axis][slab];
        const double high = cuts_[axis][slab + 1];
        // The lowest image that is not wholly below the slab.
        const double shift = wraps ? period * std::ceil((low - region.high[axis]) / period) : 0;
        const bool meets = region.low[axis] + shift <= high && (wraps || region.high[axis] >= low);
        slabs |= meets ? 1U << slab : 0;
    }
    return slabs;
}

}  // namespace carom::exact
