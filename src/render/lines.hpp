#pragma once

#include "render/draw_context.hpp"

namespace carom {

/// A straight line in the shaders' units.
struct Line {
    glm::vec3 start;
    float width;  ///< In strokes.
    glm::vec3 end;
    float dashes;  ///< 0 for a solid line.
    Rgba color;
    glm::vec<4, std::int8_t> normal{0};  ///< Of the surface that it is lit as, or 0.
};

using LineList = std::vector<Line>;

/// Adds what the cut leaves of a line between two points of the scene.
void add_line(LineList& lines, const DrawContext& context, Vec3 start, Vec3 end, Rgba color,
              float width = 1);
/// Adds all edges of a region.
void add_outline(LineList& lines, const DrawContext& context, Region region, Rgba color);
/// Adds the edges of what the box and the cut leave of a region.
void add_region(LineList& lines, const DrawContext& context, Region region, Rgba color);
/// Adds the box's edges, dashed between sides that both wrap, and the outline of the cut.
void add_box(LineList& lines, const DrawContext& context);

/// What the box and the cut leave of a region, if anything. It is flat in 2D.
[[nodiscard]] std::optional<Region> shown_part(Region region, const DrawContext& context);

}  // namespace carom
