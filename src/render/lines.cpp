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

void add_outline(Lines& lines, const Stage& stage, Region region, Rgba color) {
    Mat3 edges{0};
    for (int axis = 0; axis < 3; ++axis) edges[axis][axis] = region.high[axis] - region.low[axis];
    for_each_edge(region.low, edges, [&](int axis, Vec3 start) {
        lines.push_back({stage.placed(start), 1, stage.placed(start + edges[axis]), 0, color});
    });
}

Region whole(const Space& box) {
    return {box.center() - box.extent() / 2.0, box.center() + box.extent() / 2.0};
}

}  // namespace

void add_line(Lines& lines, const Stage& stage, Vec3 start, Vec3 end, Rgba color, float width) {
    if (stage.cut.hides(start)) std::swap(start, end);
    if (stage.cut.hides(start)) return;
    if (stage.cut.hides(end)) end = stage.cut.crossing(start, end);
    lines.push_back({stage.placed(start), width, stage.placed(end), 0, color});
}

std::optional<Region> shown_part(Region region, const Stage& stage) {
    Region room = whole(stage.box);
    for (int axis = 0; axis < stage.box.dimensions; ++axis) {
        if (stage.cut.normal[axis] > 0) room.high[axis] = stage.cut.offset;
        if (stage.cut.normal[axis] < 0) room.low[axis] = -stage.cut.offset;
        if (region.low[axis] > room.high[axis] || region.high[axis] < room.low[axis])
            return std::nullopt;
    }
    const auto within = [&](Vec3 point) { return min(max(point, room.low), room.high); };
    return Region{within(region.low), within(region.high)};
}

void add_region(Lines& lines, const Stage& stage, Region region, Rgba color) {
    if (const auto part = shown_part(region, stage)) add_outline(lines, stage, *part, color);
}

void add_box(Lines& lines, const Stage& stage) {
    const Space& box = stage.box;
    for_each_edge(stage.corner, stage.edges, [&](int axis, Vec3 start) {
        const bool dashed = !box.has_walls((axis + 1) % 3) && !box.has_walls((axis + 2) % 3);
        const double dashes = dashed ? std::ceil(20 * length(stage.edges[axis]) / stage.unit()) : 0;
        lines.push_back({stage.placed(start), 1, stage.placed(start + stage.edges[axis]),
                         static_cast<float>(dashes), stage.palette.edge});
    });
    for (int axis = 0; axis < 3; ++axis) {
        if (stage.cut.normal[axis] == 0) continue;
        Region plane = whole(box);
        plane.low[axis] = plane.high[axis] = stage.cut.offset * stage.cut.normal[axis];
        add_outline(lines, stage, plane, stage.palette.accent);
    }
}

}  // namespace carom
