#pragma once

#include <string_view>

#include "render/lines.hpp"
#include "render/surface.hpp"

namespace carom {

/// A sensor, an inlet or an outlet: a region that spheres pass through.
struct Zone {
    std::string_view section;  ///< "sensor", "inlet" or "outlet".
    std::size_t index = 0;     ///< In that list.
    Region region;
    bool is_open = true;
    Vec3 flow{0};  ///< Which way an inlet's spheres set off, of unit length; or 0.
};

[[nodiscard]] std::vector<Zone> zones_of(const Snapshot& snapshot);
[[nodiscard]] Rgba color_of(const Zone& zone, const Palette& palette);

/// Adds its outline. An inlet or an outlet that is open is also tinted, and an inlet has an arrow.
void add_zone(const Zone& zone, const DrawContext& context, LineList& lines,
              std::vector<DrawnSurface>& surfaces);

}  // namespace carom
