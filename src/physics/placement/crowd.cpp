#include "physics/placement/crowd.hpp"

#include <numeric>

namespace carom {
namespace {

/// A sphere more than this many times as large as those to be placed would widen every search.
constexpr double greatest_ratio_in_grid = 2;

Space without_periods(Space space) {
    space.periodic = glm::bvec3{false};
    return space;
}

}  // namespace

[[gnu::flatten]] Crowd::Crowd(const Space& space, const Region& region,
                              std::span<const geometry::Sphere> spheres, double greatest_radius)
    : grid_(without_periods(space), region, greatest_radius * Vec3{2, 4, 4},
            static_cast<double>(spheres.size()) + 1),
      firsts_(grid_.cell_count() + 1),
      others_(space) {
    constexpr std::uint32_t no_cell = ~0U;
    const double largest = greatest_ratio_in_grid * greatest_radius;
    const Vec3 border =
        mix(Vec3{-HUGE_VAL}, Vec3{1.01 * (largest + greatest_radius)}, space.periodic);
    const Region inner{space.low + border, space.high() - border};
    std::vector<std::uint32_t> cells(spheres.size(), no_cell);
    double largest_sorted = 0;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const auto& [center, radius] = spheres[i];
        const Vec3 room = min(center - inner.low, inner.high - center);
        if (radius > largest || std::min(std::min(room.x, room.y), room.z) < 0) {
            add(center, radius);
            continue;
        }
        cells[i] = grid_.number_of(grid_.cell_at(center));
        ++firsts_[cells[i]];
        largest_sorted = std::max(largest_sorted, radius);
    }
    largest_sorted_ = largest_sorted;
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    sorted_.resize(firsts_.back());
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        if (cells[i] != no_cell) sorted_[--firsts_[cells[i]]] = spheres[i];
    }
}

[[gnu::flatten]] bool Crowd::overlaps(Vec3 center, double radius) const {
    const double search = 1.01 * (radius + largest_sorted_);
    const glm::ivec3 first = grid_.cell_at(center - search);
    const glm::ivec3 last = grid_.cell_at(center + search);
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            const std::uint32_t end = firsts_[grid_.number_of({last.x, y, z}) + 1];
            for (std::uint32_t i = firsts_[grid_.number_of({first.x, y, z})]; i < end; ++i) {
                const double reach = radius + sorted_[i].radius;
                if (squared(sorted_[i].center - center) < reach * reach) return true;
            }
        }
    }
    return others_.overlaps(center, radius);
}

}  // namespace carom
