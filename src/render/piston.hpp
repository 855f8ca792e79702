#pragma once

#include "render/lines.hpp"
#include "render/surface.hpp"

namespace carom {

/// The high x wall, drawn as a solid plate with a handle outside the box.
struct Piston {
    Region plate;
    Region rod;
    Region grip;
    std::optional<Region> goal;  ///< The wall where it is to stop.
};

/// There is one if the view asks for it, or if that wall holds a pressure or is on its way.
[[nodiscard]] std::optional<Piston> piston_of(const Snapshot& snapshot, const View& view);

/// Adds its parts, and the outline of its goal.
void add_piston(const Piston& piston, const DrawContext& context, LineList& lines,
                std::vector<DrawnSurface>& surfaces);

}  // namespace carom
