#pragma once

#include "camera/orbit_camera.hpp"

namespace carom {

/// The view's cutting plane. It hides spheres whole, by their centres, and slices all else.
struct Cut {
    Vec3 normal{0};  ///< Toward the hidden side, or 0 without a cut.
    double offset = 0;

    Cut() = default;
    Cut(Vec3 toward_hidden, Vec3 point) : normal(toward_hidden), offset(dot(normal, point)) {}
    Cut(const View& view, const Space& box) {
        const int axis = view.cut ? static_cast<int>(*view.cut) : 3;
        if (axis >= box.dimensions) return;
        normal[axis] = view.cut_reversed ? -1 : 1;
        offset = normal[axis] * (box.low[axis] + view.cut_at * box.size[axis]);
    }

    /// How far a point lies on the hidden side.
    [[nodiscard]] double beyond(Vec3 point) const { return dot(normal, point) - offset; }
    [[nodiscard]] bool hides(Vec3 point) const { return beyond(point) > 0; }
    /// Where the plane parts two points.
    [[nodiscard]] Vec3 crossing(Vec3 kept, Vec3 hidden) const {
        return mix(kept, hidden, beyond(kept) / (beyond(kept) - beyond(hidden)));
    }

    bool operator==(const Cut&) const = default;
};

}  // namespace carom
