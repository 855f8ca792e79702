#include "render/draw_context.hpp"

#include "model/motion.hpp"
#include "render/program.hpp"

namespace carom {

const Palette& palette_of(bool light) {
    static constexpr Palette in_dark{.backdrop = {0.063, 0.071, 0.094},
                                     .wall = {0.105, 0.12, 0.155},
                                     .ink = {1, 1, 1},
                                     .edge = {158, 173, 204, 230},
                                     .accent = {104, 164, 255, 255},
                                     .sensor = {80, 220, 190, 190},
                                     .tension = {90, 230, 130, 255},
                                     .ghost = {150, 160, 185, 255},
                                     .ghost_fade = 0.8,
                                     .haze = 0.8,
                                     .shadow = 0.7,
                                     .inlet = {150, 225, 90, 255},
                                     .outlet = {255, 110, 100, 255}};
    static constexpr Palette in_light{.backdrop = {0.98, 0.984, 0.992},
                                      .wall = {0.915, 0.928, 0.952},
                                      .ink = {0.06, 0.08, 0.11},
                                      .edge = {70, 82, 108, 230},
                                      .accent = {31, 98, 208, 255},
                                      .sensor = {0, 135, 112, 210},
                                      .tension = {20, 150, 70, 255},
                                      .ghost = {200, 208, 225, 255},
                                      .ghost_fade = 0.68,
                                      .haze = 0.3,
                                      .shadow = 0.4,
                                      .inlet = {60, 135, 10, 255},
                                      .outlet = {205, 45, 40, 255}};
    return light ? in_light : in_dark;
}

DrawContext::DrawContext(const Snapshot& snapshot, const View& view)
    : box(outer_box(snapshot)), corner(snapshot.box.origin) {
    const Vec3 shaken = wall_displacement(snapshot);
    box.low += shaken;
    corner += shaken;
    cut = {view, box};
    for (int axis = 0; axis < 3; ++axis) edges[axis][axis] = box.size[axis];
    edges = snapshot.tilted_box.value_or(edges);
    if (box.dimensions == 2) {
        corner.z = box.center().z;
        edges[2] = Vec3{0};
    }
    box_reach = reach = length(box.extent()) / 2 / unit();
}

Vec2 DrawContext::depths_within(double radius) const {
    const double middle = -seen(box.center()).z;
    const double nearest = perspective() ? std::max(0.0, middle - radius) : middle - radius;
    return {nearest, std::max(middle + radius, nearest + 1e-3)};
}

double DrawContext::farthest_pixel() const {
    return pixel() * std::max(1.0, lens.remoteness({0, 0, -depths_within(reach).y * unit()}));
}

Vec2 DrawContext::depth_range() const {
    // A dot reaches a little beyond its sphere.
    return depths_within(1.01 * reach + 2 * farthest_pixel());
}

void DrawContext::use(const Program& program) const {
    program.use();
    program.set("rotation", lens.rotation);
    program.set("box_center", seen(box.center()));
    program.set("focal", 2.0 / (viewport * pixel()));
    program.set("eye_distance", lens.distance / unit());
    program.set("perspective", perspective());
    program.set("depth_range", depth_range());
    program.set("haze_range", depths_within(1.01 * box_reach));
    program.set("viewport", viewport);
    program.set("pixel", pixel());
    program.set("middle", pane_corner + viewport / 2.0);
    program.set("spread", spread());
    program.set("stroke", stroke());
    program.set("backdrop", palette.backdrop);
    program.set("ink", palette.ink);
    program.set("haze", palette.haze);
}

}  // namespace carom
