#include "physics/exact/tiling.hpp"

#include <utility>

namespace carom::exact {
namespace {

/// A window over more spheres than this misses the cache, and takes too much memory.
constexpr double most_in_a_tile = 170'000;
/// Likewise where several tiles share the cache.
constexpr double most_in_a_tile_with_threads = 100'000;
/// Where threads take several tiles each, the last layer has this much of another's spheres. They
/// then wait less for one another at the end.
constexpr double last_layer = 0.3;
constexpr double fewest_to_cut = 8000;
// Against a window without tiles: the work that threads cannot share, and what they add.
constexpr double serial_share_of_commit = 0.04;
constexpr double serial_share_of_replay = 0.12;
constexpr double cost_of_copying = 1.05;
/// A factor on the cost of a halo's copies, since a cut also has a seam to log and to mend.
constexpr double cost_of_halo = 1.5;
/// Slots run along x, so cuts across that axis scatter a tile's own spheres among its copies.
constexpr double cost_of_cutting_rows = 0.005;

/// The number of slabs along each axis, where a thinner last one counts in part.
Vec3 whole_slabs(glm::ivec3 counts, int threads) {
    Vec3 slabs{counts};
    const int tiles = counts.x * counts.y * counts.z;
    const int axis = counts.z > 1 ? 2 : 1;
    if (threads > 1 && tiles >= 3 * threads && counts[axis] > 1 && tiles / counts[axis] >= threads)
        slabs[axis] -= 1 - last_layer;
    return slabs;
}

/// How many slabs to cut along each axis.
glm::ivec3 best_counts(double spheres, const Space& space, Vec3 extent,
                       const Tiling::Demands& demands, int most_slabs) {
    const int threads = demands.threads;
    const double serial = demands.commits ? serial_share_of_commit : serial_share_of_replay;
    // Going without tiles is poor for many spheres, but better than halos that are most of the box.
    double least_cost = spheres > 1.5 * most_in_a_tile ? 2.2 : 0.93;
    glm::ivec3 best{1};
    const double most_spheres = threads > 1 ? most_in_a_tile_with_threads : most_in_a_tile;
    const double most_tiles = 4 * (threads + spheres / most_spheres);
    const int most_layers = space.dimensions == 3 ? most_slabs : 1;
    for (int x = 1; x <= most_slabs; ++x) {
        for (int y = 1; y <= most_slabs; ++y) {
            for (int z = 1; z <= most_layers && x * y * z <= most_tiles; ++z) {
                const Vec3 counts{x, y, z};
                const auto share_with = [&](Vec3 slabs, double halo) {
                    double share = 1;
                    for (int axis = 0; axis < 3; ++axis) {
                        const double sides = space.periodic[axis] ? 2 : 2 - 2 / counts[axis];
                        if (counts[axis] > 1)
                            share *= 1 / slabs[axis] + sides * halo / extent[axis];
                    }
                    return share;
                };
                const double cost = cost_of_copying *
                                        share_with(counts, cost_of_halo * demands.halo) *
                                        std::ceil(1.0 * x * y * z / threads) +
                                    serial + (x > 1 ? cost_of_cutting_rows : 0);
                if (cost >= least_cost ||
                    share_with(whole_slabs({x, y, z}, threads), demands.halo) * spheres >
                        most_spheres)
                    continue;
                least_cost = cost;
                best = {x, y, z};
            }
        }
    }
    return best;
}

}  // namespace

Tiling::Tiling(const Bodies& bodies, const Space& space, glm::ivec3 counts, Vec3 slabs)
    : space_(space),
      counts_(counts),
      cut_periods_(space.periodic && greaterThan(counts, glm::ivec3{1})) {
    const std::size_t samples = std::min<std::size_t>(bodies.size(), 4096);
    for (int axis = 0; axis < 3; ++axis) {
        cuts_[axis][0] = cut_periods_[axis] ? space.low[axis] : -HUGE_VAL;
        cuts_[axis][counts[axis]] = cut_periods_[axis] ? space.high()[axis] : HUGE_VAL;
        if (counts[axis] == 1) continue;
        std::vector<double> places(samples);
        for (std::size_t i = 0; i < samples; ++i) {
            const std::uint64_t slot = std::uint64_t{2 * i + 1} * bodies.size() / (2 * samples);
            places[i] = bodies.flights[static_cast<std::size_t>(slot)].position[axis];
        }
        auto below = places.begin();
        for (int cut = 1; cut < counts[axis]; ++cut) {
            const auto at = places.begin() + static_cast<std::ptrdiff_t>(
                                                 static_cast<double>(samples) * cut / slabs[axis]);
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

    const Tiling tiling(bodies, space, counts, whole_slabs(counts, demands.threads));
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

double Tiling::distance_along(int axis, double a, double b) const {
    const double periods = cut_periods_[axis] ? std::round((a - b) / space_.size[axis]) : 0;
    return std::abs(a - b - periods * space_.size[axis]);
}

bool Tiling::lies_in_seam(const Region& region, double depth) const {
    for (int axis = 0; axis < 3; ++axis) {
        const double half = (region.high[axis] - region.low[axis]) / 2;
        for (int cut = cut_periods_[axis] ? 0 : 1; cut < counts_[axis]; ++cut) {
            if (distance_along(axis, region.low[axis] + half, cuts_[axis][cut]) + half < depth)
                return true;
        }
    }
    return false;
}

bool Tiling::lies_in_frame(const Region& inner, std::size_t tile) const {
    const Region own = region(tile);
    for (int axis = 0; axis < 3; ++axis) {
        if (!cut_periods_[axis]) continue;
        const double half = (inner.high[axis] - inner.low[axis]) / 2;
        const double middle = (own.low[axis] + own.high[axis]) / 2;
        if (distance_along(axis, inner.low[axis] + half, middle) + half >= space_.size[axis] / 2)
            return false;
    }
    return true;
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
