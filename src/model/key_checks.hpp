#pragma once

#include <string>

#include "base/translation.hpp"
#include "model/schema.hpp"

// Checks on values that several sections have. Each throws a `KeyError` that blames `path`.

namespace carom {

inline void check_corners(const Region& region, int dimensions, const std::string& path) {
    for (int axis = 0; axis < dimensions; ++axis) {
        if (region.low[axis] <= region.high[axis]) continue;
        throw KeyError(
            path, tr("{} has a negative size along {}; give its low corner, then its high corner",
                     path, "xyz"[axis]));
    }
}

inline void check_order(RadiusRange radius, const std::string& path) {
    if (radius.least > radius.greatest)
        throw KeyError(path, path + " must be [least, greatest]; swap the two numbers");
}

}  // namespace carom
