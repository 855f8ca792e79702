#pragma once

#include <optional>
#include <string_view>

#include "camera/lens.hpp"

namespace carom {

/// What is drawn at a pixel.
struct Pick {
    enum class Kind { sphere, obstacle, zone, piston };

    Kind kind = Kind::sphere;
    std::size_t index = 0;  ///< Its place in the snapshot's spheres, or in the list `section`.
    std::int64_t id = 0;    ///< Of a sphere.
    Vec3 point{0};          ///< Where the line of sight meets its surface.
    /// "obstacle", "sensor", "inlet" or "outlet"; "box" for the piston's handle.
    std::string_view section;
};

/// It agrees with the renderer: what is cut away is passed through, a sphere too small to see
/// counts as its dot, and a see-through obstacle yields to any sphere behind it. A sensor is picked
/// by its edges. An inlet or an outlet is too, and elsewhere if nothing else is there.
[[nodiscard]] std::optional<Pick> pick(const Snapshot& snapshot, const View& view, const Lens& lens,
                                       Vec2 viewport, Vec2 pixel);

}  // namespace carom
