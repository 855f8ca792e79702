#include "physics/neighbors/grid.hpp"

namespace carom {

Grid::Grid(const Space& space, Region region, Vec3 width, double most_cells)
    : low_(region.low), periodic_(space.periodic) {
    Vec3 extent = region.high - region.low;
    for (int axis = 0; axis < 3; ++axis) {
        extent[axis] = std::max(extent[axis], std::min(width[axis], space.size[axis]));
        if (!periodic_[axis]) continue;
        low_[axis] = unwrapped_.low[axis] = space.low[axis];
        extent[axis] = period_[axis] = space.size[axis];
        unwrapped_.high[axis] = low_[axis] + period_[axis];
        inverse_period_[axis] = 1 / period_[axis];
    }
    Vec3 counts;
    do {
        counts = max(round(extent / width), 1.0);
        if (space.dimensions == 2) counts.z = 1;
        width *= 1.25;
    } while (counts.x * counts.y * counts.z > most_cells);

    counts_ = glm::ivec3(counts);
    last_ = counts - 1.0;
    width_ = extent / counts;
    inverse_width_ = counts / extent;
    for (int axis = 0; axis < space.dimensions; ++axis) cell_volume_ *= width_[axis];
}

}  // namespace carom
