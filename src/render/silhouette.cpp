#include "render/silhouette.hpp"

#include <algorithm>

namespace carom {
namespace {

/// In pixels. The rasteriser would place the edges between corners farther out too roughly.
constexpr double farthest_corner = 1e5;

/// Andrew's monotone chain.
std::vector<Vec2> convex_outline(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.x, point.y}; });
    std::vector<Vec2> outline;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = outline.size();
        for (const Vec2 point : points) {
            while (outline.size() >= first + 2) {
                const Vec2 before = outline.back() - outline[outline.size() - 2];
                const Vec2 after = point - outline.back();
                if (before.x * after.y > before.y * after.x) break;
                outline.pop_back();
            }
            outline.push_back(point);
        }
        outline.pop_back();
        std::ranges::reverse(points);
    }
    return outline;
}

}  // namespace

Silhouette::Silhouette(const DrawContext& context, const Region& bounds, double margin)
    : box{{context.pane_corner, 0}, {context.pane_corner + context.viewport, 0}},
      outline{Vec2(box.low), {box.high.x, box.low.y}, Vec2(box.high), {box.low.x, box.high.y}} {
    const double room = margin * context.farthest_pixel();
    std::vector<Vec2> corners;
    Region found{box.high, box.low};
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner =
            mix(bounds.low - room, bounds.high + room, Vec3{i % 2, i / 2 % 2, i >= 4});
        const Vec3 seen = context.seen(context.box.center()) + context.lens.rotation * corner;
        const double remoteness = context.lens.remoteness(seen * context.unit());
        const Vec2 place = Vec2(seen) / (remoteness * context.pixel());
        if (remoteness < 1e-3 || !(length(place) < farthest_corner)) return;
        const Vec3 pixel{context.pane_corner + context.viewport / 2.0 + place, 0};
        corners.emplace_back(pixel);
        found = spanning(found, {pixel, pixel});
    }
    box = {max(found.low, box.low), min(found.high, box.high)};
    outline = convex_outline(std::move(corners));
}

}  // namespace carom
