#pragma once

#include "render/draw_context.hpp"

// How each obstacle is shown. Drawing and picking both go by this.

namespace carom {

/// Whether it is drawn from triangles that a matrix poses. Boxes, hulls and balls are drawn as they
/// are, unless they need stripes to show their motion.
[[nodiscard]] bool is_drawn_as_surface(const Obstacle& obstacle);

/// Whether it may hold spheres: a shell, or a closed mesh whose middle is empty, such as a funnel
/// with thick walls.
[[nodiscard]] bool is_vessel(const Obstacle& obstacle);
/// In 2D nothing can hide a disc, so there a vessel is like any other obstacle.
[[nodiscard]] double opacity_of(bool is_vessel, const View& view, int dimensions);

/// By its material, and tinted if it is the selected one.
[[nodiscard]] std::vector<Rgba> obstacle_colors(const Snapshot& snapshot,
                                                std::optional<std::size_t> selected,
                                                const Palette& palette);

/// The part of space in which a thing with these bounds is drawn: what the cut leaves of the box,
/// or of all space if it lies outside the box.
[[nodiscard]] Region room_for(const Region& bounds, const DrawContext& context);

/// How many pixels nearer an obstacle is taken to be, up to 1. Overlapping obstacles often share a
/// plane, as all do in 2D, and this decides which one shows there.
[[nodiscard]] inline double precedence_of(std::size_t obstacle) {
    return static_cast<double>(obstacle % 32 * 8) / 255;
}

}  // namespace carom
