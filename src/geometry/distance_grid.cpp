#include "geometry/distance_grid.hpp"

namespace carom::geometry {
namespace {

/// So that the grid takes less time to make than the tree.
constexpr double facets_a_cell = 4;
constexpr double most_cells = 32768;
/// A distance may be too short by this factor. To be exact in the middle of a drum, a search would
/// have to visit every facet.
constexpr double shortfall = 0.85;

glm::ivec3 cells_along(Vec3 size, double side) {
    return glm::ivec3(size / side) + 1;
}

double cell_side(Vec3 size, double cells) {
    double side = 1.01 * largest_part(size);
    while (true) {
        const Vec3 finer{cells_along(size, 0.9 * side)};
        if (finer.x * finer.y * finer.z > cells) return side;
        side *= 0.9;
    }
}

/// Between `shortfall` of the distance and all of it.
double rough_distance(const FacetTree& tree, Vec3 point) {
    double least = HUGE_VAL;
    tree.search_around(point, whole, least, [&](const Facet& facet) {
        least = std::min(least, shortfall * shortfall * squared(facet.offset_to(point)));
    });
    return std::sqrt(least);
}

}  // namespace

DistanceGrid::DistanceGrid(const FacetTree& tree, const Box& bounds)
    : low_(bounds.low),
      side_(cell_side(
          bounds.high - low_,
          std::min(static_cast<double>(tree.facets().size()) / facets_a_cell, most_cells))),
      counts_(cells_along(bounds.high - low_, side_)) {
    for (int z = 0; z < counts_.z; ++z) {
        for (int y = 0; y < counts_.y; ++y) {
            for (int x = 0; x < counts_.x; ++x) {
                distances_.push_back(
                    static_cast<float>(rough_distance(tree, center_of({x, y, z})) / side_));
            }
        }
    }
}

double DistanceGrid::least_distance(Vec3 point) const {
    const double per_length = 1 / side_;
    glm::ivec3 cell;
    for (int axis = 0; axis < 3; ++axis) {
        const double place = (point[axis] - low_[axis]) * per_length;
        cell[axis] = place > 0 ? static_cast<int>(std::min(place, counts_[axis] - 1.0)) : 0;
    }
    // The last factor allows for the rounding to a float.
    return distances_[(cell.z * counts_.y + cell.y) * counts_.x + cell.x] * side_ * 0.999 -
           distance(point, center_of(cell));
}

}  // namespace carom::geometry
