#pragma once

#include <optional>

#include "model/space.hpp"

namespace carom {

/// The part of the box that a fill's spheres must stay inside, as a space of its own. It wraps only
/// along the periodic axes that it spans whole.
[[nodiscard]] inline Space confines_of(const Space& box, const std::optional<Region>& region) {
    Space confines = box;
    for (int axis = 0; region && axis < box.dimensions; ++axis) {
        const double low = std::max(region->low[axis], box.low[axis]);
        const double high = std::min(region->high[axis], box.high()[axis]);
        if (high - low >= box.size[axis] * (1 - 1e-12)) continue;
        confines.low[axis] = low;
        confines.size[axis] = high - low;
        confines.periodic[axis] = false;
    }
    return confines;
}

}  // namespace carom
