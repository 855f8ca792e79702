#pragma once

#include <optional>

#include "camera/lens.hpp"

namespace carom {

/// What is drawn at a pixel.
struct Pick {
    enum class Kind { sphere, obstacle };

    Kind kind = Kind::sphere;
    std::size_t index = 0;  ///< Its place in the snapshot's spheres or obstacles.
    std::int64_t id = 0;    ///< Of a sphere.
    Vec3 point{0};          ///< Where the line of sight meets its surface.
};

/// It agrees with the renderer: what is cut away is passed through, a sphere too small to see
/// counts as its dot, and a see-through obstacle yields to any sphere behind it.
[[nodiscard]] std::optional<Pick> pick(const Snapshot& snapshot, const View& view, const Lens& lens,
                                       Vec2 viewport, Vec2 pixel);

}  // namespace carom
