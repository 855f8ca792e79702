#pragma once

#include "render/color_scale.hpp"
#include "render/cut.hpp"

namespace carom {

class Program;

/// The least radius of a sphere on the screen, in pixels. shaders/view.glsl has the same number.
inline constexpr double dot_radius = 0.7;

/// The colours of all that is neither sphere nor obstacle.
struct Palette {
    Vec3 backdrop;
    Vec3 wall;
    Vec3 ink;  ///< Stands out most from the backdrop.
    Rgba edge;
    Rgba accent;
    Rgba sensor;
    Rgba tension;
    Rgba ghost;         ///< Of spheres behind force chains,
    double ghost_fade;  ///< and how far they fade toward the backdrop.
    double haze;
    double shadow;  ///< How dark it is beneath a sphere that lies on the floor.
    Rgba inlet;
    Rgba outlet;
};

[[nodiscard]] const Palette& palette_of(bool light);

/// One view of one box. The GPU gets lengths in box sides from the box's centre, so that distant
/// origins and tiny scales stay sharp in floats.
struct DrawContext {
    Space box;       ///< Upright, around the true one, and where a shake has carried it.
    Vec3 corner{0};  ///< Of the true box, which is flat in 2D.
    Mat3 edges{1};   ///< From that corner.
    Cut cut;
    Palette palette = palette_of(false);
    /// In box sides from the centre: the ball that holds the box and the spheres in it, and the
    /// one that holds everything.
    double box_reach = 1;
    double reach = 1;

    Lens lens;
    Vec2 viewport{1};
    Vec2 pane_corner{0};  ///< Of the viewport, in the framebuffer.

    DrawContext() = default;
    DrawContext(const Snapshot& snapshot, const View& view);

    [[nodiscard]] double unit() const { return largest_part(box.extent()); }
    /// A point of the scene as the shaders take it.
    [[nodiscard]] Vec3 placed(Vec3 point) const { return (point - box.center()) / unit(); }
    /// A point of the scene as they see it: in view axes, from the eye, and in box sides.
    [[nodiscard]] Vec3 seen(Vec3 point) const { return lens.to_view(point) / unit(); }
    [[nodiscard]] bool perspective() const { return lens.projection == Projection::perspective; }
    /// The length of a pixel at the target, in box sides.
    [[nodiscard]] double pixel() const { return lens.pixel_length(viewport) / unit(); }
    /// No less than that length at the back of all that is drawn.
    [[nodiscard]] double farthest_pixel() const;
    /// How much it grows with each unit of depth.
    [[nodiscard]] double spread() const {
        return perspective() ? lens.pixel_length(viewport) / lens.distance : 0;
    }
    /// The width of a thin line, in pixels.
    [[nodiscard]] double stroke() const {
        return std::max(1.3, std::min(viewport.x, viewport.y) / 600);
    }
    /// Whether the two trim obstacles alike.
    [[nodiscard]] bool has_room_of(const DrawContext& other) const {
        return box.low == other.box.low && box.size == other.box.size && cut == other.cut &&
               box.periodic == other.box.periodic && box.dimensions == other.box.dimensions;
    }
    /// The nearest and farthest distances along the view of a ball around the centre.
    [[nodiscard]] Vec2 depths_within(double radius) const;
    /// Those of all that is drawn.
    [[nodiscard]] Vec2 depth_range() const;

    /// Puts a program to use, with the uniforms of shaders/view.glsl and light.glsl.
    void use(const Program& program) const;
};

}  // namespace carom
