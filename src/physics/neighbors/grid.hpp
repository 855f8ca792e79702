#pragma once

#include <cstdint>
#include <glm/vector_relational.hpp>

#include "model/space.hpp"

namespace carom {

/// Calls `visit(place)` for each from `first` to `last`, with both ends.
template <class Visit>
void visit_between(glm::ivec3 first, glm::ivec3 last, Visit visit) {
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) visit(glm::ivec3{x, y, z});
        }
    }
}

/// A uniform grid of cells, numbered so that each row along x is a run of consecutive numbers.
/// Along a periodic axis it covers one period; along any other, its outer cells reach to infinity.
class Grid {
public:
    /// Cells of about `width` over `region`, or wider ones where that would pass `most_cells`.
    Grid(const Space& space, Region region, Vec3 width, double most_cells);

    [[nodiscard]] std::uint32_t cell_count() const { return number_of(counts_ - 1) + 1; }
    [[nodiscard]] glm::ivec3 counts() const { return counts_; }
    [[nodiscard]] Vec3 low() const { return low_; }
    [[nodiscard]] Vec3 width() const { return width_; }
    [[nodiscard]] double cell_volume() const { return cell_volume_; }

    [[nodiscard]] std::uint32_t number_of(glm::ivec3 cell) const {
        return static_cast<std::uint32_t>((cell.z * counts_.y + cell.y) * counts_.x + cell.x);
    }

    /// The point must lie in the box along periodic axes.
    [[nodiscard]] glm::ivec3 cell_at(Vec3 point) const {
        return {min(max((point - low_) * inverse_width_, 0.0), last_)};
    }

    [[nodiscard]] Region bounds_of(glm::ivec3 cell) const {
        const Vec3 low = low_ + Vec3(cell) * width_;
        Region bounds{low, low + width_};
        for (int axis = 0; axis < 3; ++axis) {
            if (periodic_[axis]) continue;
            if (cell[axis] == 0) bounds.low[axis] = -HUGE_VAL;
            if (cell[axis] == counts_[axis] - 1) bounds.high[axis] = HUGE_VAL;
        }
        return bounds;
    }

    /// Calls `visit(first cell, last cell, image)` for each block of cells that meets the region.
    /// There is one block unless the region crosses a periodic side; `image` counts the crossings.
    template <class Visit>
    void visit_blocks(const Region& region, Visit visit) const {
        if (all(greaterThanEqual(region.low, unwrapped_.low)) &&
            all(lessThan(region.high, unwrapped_.high))) {
            visit(cell_at(region.low), cell_at(region.high), glm::ivec3{0});
            return;
        }
        visit_between(image_at(region.low), image_at(region.high), [&](glm::ivec3 image) {
            const Vec3 shift = Vec3(image) * period_;
            visit(cell_at(region.low - shift), cell_at(region.high - shift), image);
        });
    }

    /// Calls `visit(cell, image)` for each cell of those blocks.
    template <class Visit>
    void visit_cells(const Region& region, Visit visit) const {
        visit_blocks(region, [&](glm::ivec3 first, glm::ivec3 last, glm::ivec3 image) {
            visit_between(first, last, [&](glm::ivec3 cell) { visit(cell, image); });
        });
    }

private:
    [[nodiscard]] glm::ivec3 image_at(Vec3 point) const {
        // Truncation rounds down only above 0, and no search reaches this many periods away.
        constexpr double bias = 1024;
        return glm::ivec3((point - low_) * inverse_period_ + bias) - static_cast<int>(bias);
    }

    Vec3 low_;
    Vec3 width_{0};
    Vec3 inverse_width_{0};
    Vec3 last_{0};
    Vec3 period_{0};
    Vec3 inverse_period_{0};
    Region unwrapped_{Vec3{-HUGE_VAL}, Vec3{HUGE_VAL}};
    glm::ivec3 counts_{1};
    glm::bvec3 periodic_;
    double cell_volume_ = 1;
};

}  // namespace carom
