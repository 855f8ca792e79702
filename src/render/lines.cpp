#include "render/lines.hpp"

namespace carom {
namespace {

/// Calls `visit(axis, start)` for each edge of a box, flat or not.
template <class Visit>
void for_each_edge(Vec3 corner, const Mat3& edges, Visit visit) {
    const auto copies = [&](int axis) { return edges[axis % 3] == Vec3{0} ? 1 : 2; };
    for (int axis = 0; axis < 3; ++axis) {
        if (edges[axis] == Vec3{0}) continue;
        for (int i = 0; i < copies(axis + 1); ++i) {
            for (int j = 0; j < copies(axis + 2); ++j) {
                visit(axis, corner + edges[(axis + 1) % 3] * static_cast<double>(i) +
                                edges[(axis + 2) % 3] * static_cast<double>(j));
            }
        }
    }
}

Region whole(const Space& box) {
    return {box.center() - box.extent() / 2.0, box.center() + box.extent() / 2.0};
}

}  // namespace

void add_outline(LineList& lines, const DrawContext& context, Region region, Rgba color) {
    Mat3 edges{0};
    for (int axis = 0; axis < 3; ++axis) edges[axis][axis] = region.high[axis] - region.low[axis];
    for_each_edge(region.low, edges, [&](int axis, Vec3 start) {
        lines.push_back({context.placed(start), 1, context.placed(start + edges[axis]), 0, color});
    });
}

void add_line(LineList& lines, const DrawContext& context, Vec3 start, Vec3 end, Rgba color,
              float width) {
    if (context.cut.hides(start)) std::swap(start, end);
    if (context.cut.hides(start)) return;
    if (context.cut.hides(end)) end = context.cut.crossing(start, end);
    lines.push_back({context.placed(start), width, context.placed(end), 0, color});
}

std::optional<Region> shown_part(Region region, const DrawContext& context) {
    Region room = whole(context.box);
    for (int axis = 0; axis < context.box.dimensions; ++axis) {
        if (context.cut.normal[axis] > 0) room.high[axis] = context.cut.offset;
        if (context.cut.normal[axis] < 0) room.low[axis] = -context.cut.offset;
        if (region.low[axis] > room.high[axis] || region.high[axis] < room.low[axis])
            return std::nullopt;
    }
    const auto within = [&](Vec3 point) { return min(max(point, room.low), room.high); };
    return Region{within(region.low), within(region.high)};
}

void add_region(LineList& lines, const DrawContext& context, Region region, Rgba color) {
    if (const auto part = shown_part(region, context)) add_outline(lines, context, *part, color);
}

void add_box(LineList& lines, const DrawContext& context) {
    const Space& box = context.box;
    for_each_edge(context.corner, context.edges, [&](int axis, Vec3 start) {
        const bool dashed = !box.has_walls((axis + 1) % 3) && !box.has_walls((axis + 2) % 3);
        const double dashes =
            dashed ? std::ceil(20 * length(context.edges[axis]) / context.unit()) : 0;
        lines.push_back({context.placed(start), 1, context.placed(start + context.edges[axis]),
                         static_cast<float>(dashes), context.palette.edge});
    });
    for (int axis = 0; axis < 3; ++axis) {
        if (context.cut.normal[axis] == 0) continue;
        Region plane = whole(box);
        plane.low[axis] = plane.high[axis] = context.cut.offset * context.cut.normal[axis];
        add_outline(lines, context, plane, context.palette.accent);
    }
}

}  // namespace carom
