#include "overlay/momentum_figure.hpp"

#include <algorithm>

#include "base/translation.hpp"
#include "overlay/pane_painter.hpp"

namespace carom {
namespace {

ImU32 arrow_color(const Arrow& arrow, std::span<const Trace> traces) {
    const auto own = std::ranges::find_if(traces, [&](const Trace& trace) {
        return trace.series->name.starts_with(arrow.name + ", ");
    });
    return own == traces.end() ? theme::dim : own->color;
}

/// A dot stands for one that is too short to see.
void draw_momentum(ImDrawList& list, Vec2 tail, Vec2 tip, ImU32 color, float width) {
    if (distance(tail, tip) < 2) return list.AddCircleFilled(to_imgui(tail), em(0.16F), color);
    draw_arrow(list, tail, tip, color, width);
}

/// Arrows along one line would hide each other, so each gets a row, and the sum the last.
void draw_in_rows(ImDrawList& list, const Chart& chart, std::span<const Trace> traces, Vec2 low,
                  Vec2 size) {
    const int axis = *chart.arrows_axis;
    const double span = chart.arrows_high[axis] - chart.arrows_low[axis];
    const double pitch = size.y / static_cast<double>(chart.arrows.size() + 1);
    const auto at = [&](double value, double row) {
        const double share = span > 0 ? (value - chart.arrows_low[axis]) / span : 0.5;
        return round(low + Vec2{share * size.x, (row + 0.5) * pitch});
    };
    double sum = 0;
    double row = 0;
    const auto last_row = static_cast<double>(chart.arrows.size());
    list.AddLine(to_imgui(at(0, -0.5)), to_imgui(at(0, last_row + 0.5)), theme::dim);
    for (const Arrow& arrow : chart.arrows) {
        const double next = sum + arrow.vector[axis];
        list.AddLine(to_imgui(at(next, row)), to_imgui(at(next, row + 1)), theme::dim);
        draw_momentum(list, at(sum, row), at(next, row), arrow_color(arrow, traces), 0.2F);
        sum = next;
        ++row;
    }
    draw_momentum(list, at(0, row), at(sum, row), theme::text, 0.12F);
}

void draw_in_plane(ImDrawList& list, const Chart& chart, std::span<const Trace> traces, Vec2 low,
                   Vec2 size, glm::ivec2 axes) {
    const auto flat = [&](Vec3 vector) { return Vec2{vector[axes.x], -vector[axes.y]}; };
    const Vec2 span = abs(flat(chart.arrows_high - chart.arrows_low));
    const double per_pixel = std::max(span.x / size.x, span.y / size.y);
    const Vec3 middle = (chart.arrows_low + chart.arrows_high) / 2.0;
    const auto at = [&](Vec3 vector) {
        return low + size / 2.0 + (per_pixel > 0 ? flat(vector - middle) / per_pixel : Vec2{0});
    };
    const Vec2 origin = round(at(Vec3{0}));
    list.AddLine(to_imgui({low.x, origin.y}), to_imgui({low.x + size.x, origin.y}), theme::rule);
    list.AddLine(to_imgui({origin.x, low.y}), to_imgui({origin.x, low.y + size.y}), theme::rule);
    Vec3 sum{0};
    for (const Arrow& arrow : chart.arrows) {
        draw_momentum(list, at(sum), at(sum + arrow.vector), arrow_color(arrow, traces), 0.2F);
        sum += arrow.vector;
    }
    draw_momentum(list, at(Vec3{0}), at(sum), theme::text, 0.08F);
}

/// The two along which the arrows reach farthest.
glm::ivec2 widest_axes(const Chart& chart) {
    const Vec3 span = chart.arrows_high - chart.arrows_low;
    if (span.z <= std::min(span.x, span.y)) return {0, 1};
    return span.y <= span.x ? glm::ivec2{0, 2} : glm::ivec2{2, 1};
}

}  // namespace

void draw_momentum_figure(ImDrawList& list, const Chart& chart, std::span<const Trace> traces,
                          Vec2 corner, Vec2 size) {
    const Vec2 low = floor(corner + Vec2{0, em(1.6F)});
    const Vec2 high = floor(corner + size - Vec2{0, em(1.3F)});
    const double margin = em(0.6F);
    if (any(lessThanEqual(high - low, Vec2{3 * margin}))) return;
    list.PushClipRect(to_imgui(corner), to_imgui(corner + size), true);
    list.AddText(to_imgui(floor(corner)), theme::dim, tr("tip to tail"));
    list.AddRectFilled(to_imgui(low), to_imgui(high), theme::well);
    std::string axes;
    if (chart.arrows_axis) {
        axes = fmt::format("{} →", "xyz"[*chart.arrows_axis]);
        draw_in_rows(list, chart, traces, low + margin, high - low - 2 * margin);
    } else {
        const glm::ivec2 plane = widest_axes(chart);
        axes = fmt::format("{} ↑   {} →", "xyz"[plane.y], "xyz"[plane.x]);
        draw_in_plane(list, chart, traces, low + margin, high - low - 2 * margin, plane);
    }
    list.AddText(to_imgui(floor(high + Vec2{-size_of(axes).x, em(0.3F)})), theme::dim,
                 axes.c_str());
    list.PopClipRect();
}

}  // namespace carom
