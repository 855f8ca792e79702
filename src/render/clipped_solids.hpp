#pragma once

#include "geometry/solids.hpp"
#include "render/obstacle_look.hpp"

namespace carom {

/// The plain boxes, hulls and balls as they are drawn and picked. Hulls are trimmed to the box,
/// unless they lie outside it, and to the cut; in 2D they are thin tiles. Balls are whole, so the
/// cut is still to be applied to them.
[[nodiscard]] std::vector<Solid> clipped_solids(const Snapshot& snapshot,
                                                const DrawContext& context);

}  // namespace carom
