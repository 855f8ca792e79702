#pragma once

#include "geometry/solids.hpp"
#include "render/draw_context.hpp"

namespace carom {

/// The obstacles as they are drawn and picked. Hulls are trimmed to the box, unless they lie
/// outside it, and to the cut; in 2D they are thin tiles. Balls are whole, so the cut is still to
/// be applied to them.
[[nodiscard]] std::vector<Solid> clipped_solids(const Snapshot& snapshot,
                                                const DrawContext& context);

/// How many pixels nearer an obstacle is taken to be, up to 1. Overlapping obstacles often share a
/// plane, as all do in 2D, and this decides which one shows there.
[[nodiscard]] inline double precedence_of(const Solid& solid) {
    return solid.obstacle % 32 * 8 / 255.0;
}

}  // namespace carom
