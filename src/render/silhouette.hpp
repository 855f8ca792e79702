#pragma once

#include "render/draw_context.hpp"

namespace carom {

/// The part of a pane that a region of the scene may paint, in the framebuffer's pixels. A software
/// rasteriser pays for each pixel of a pass, and most of a picture is often backdrop.
struct Silhouette {
    Region box;                 ///< Within the pane, and perhaps empty.
    std::vector<Vec2> outline;  ///< Convex. It may reach beyond the box.

    /// `bounds` are in box sides. Dots, rims and lines may reach `margin` pixels beyond them.
    Silhouette(const DrawContext& context, const Region& bounds, double margin);

    [[nodiscard]] bool empty() const { return box.low.x >= box.high.x || box.low.y >= box.high.y; }
};

}  // namespace carom
