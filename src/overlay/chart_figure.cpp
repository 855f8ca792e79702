#include "overlay/chart_figure.hpp"

#include <algorithm>

#include "overlay/momentum_figure.hpp"

namespace carom {
namespace {

/// Draws a polyline in dashes, whose rhythm runs on through its corners.
void draw_dashes(ImDrawList& list, std::span<const ImVec2> points, ImU32 color) {
    const double dash = em(0.4F);
    const double period = em(0.65F);
    double phase = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 from{points[i - 1].x, points[i - 1].y};
        const Vec2 stride = Vec2{points[i].x, points[i].y} - from;
        const double span = length(stride);
        for (double done = 0; done < span;) {
            const bool inked = phase < dash;
            const double piece = std::min(span - done, (inked ? dash : period) - phase + 1e-6);
            if (inked) {
                list.AddLine(to_imgui(from + stride * (done / span) - 0.5),
                             to_imgui(from + stride * ((done + piece) / span) - 0.5), color,
                             em(0.11F));
            }
            done += piece;
            phase = std::fmod(phase + piece, period);
        }
    }
}

/// What the vertical scale measures of a value, if it can be shown at all.
std::optional<double> level_of(std::optional<double> value, const Chart& chart) {
    if (!value || !chart.logarithmic) return value;
    return *value > 0 ? std::optional(std::log10(*value)) : std::nullopt;
}

/// Whether `row` ends a jump, such as one to the next collision, about which nothing is known.
bool ends_a_jump(std::span<const double> x, std::size_t row) {
    if (row == 0 || x.size() < 3) return false;
    const double step = x[row] - x[row - 1];
    const double before = row > 1 ? x[row - 1] - x[row - 2] : 0;
    const double after = row + 1 < x.size() ? x[row + 1] - x[row] : 0;
    return step > 10 * std::max(before, after) && step > 0.05 * (x.back() - x.front());
}

/// A line through the points, or a dot if there is only one.
void draw_stroke(ImDrawList& list, std::span<const ImVec2> points, const Trace& trace) {
    if (points.size() == 1) {
        list.AddCircleFilled(points[0], em(0.18F), trace.color);
    } else if (trace.series->style == Series::Style::theory) {
        draw_dashes(list, points, trace.color);
    } else {
        list.AddPolyline(points.data(), static_cast<int>(points.size()), trace.color, 0,
                         em(0.125F));
    }
}

/// A linear one starts at 0, so that heights can be compared and noise does not look like news.
Scale vertical_scale(const Chart& chart, std::span<const Trace> traces, double height) {
    std::optional<Vec2> range;
    for (const Trace& trace : traces) {
        for (const std::optional<double>& value : trace.series->values) {
            const std::optional<double> level = level_of(value, chart);
            if (!trace.shown || !level) continue;
            if (!range) range = Vec2{*level};
            range = Vec2{std::min(range->x, *level), std::max(range->y, *level)};
        }
    }
    const double low = range ? range->x : 0;
    const double high = range ? range->y : 0;
    const double ticks = height / em(1.7F);
    if (chart.logarithmic) {
        const double decades = std::max(2.0, std::ceil(high) - std::floor(low));
        return Scale(std::ceil(high) - decades, std::ceil(high), std::min(ticks, decades))
            .rounded_outward();
    }
    const bool has_peaks = std::ranges::any_of(traces, [](const Trace& trace) {
        return trace.shown && trace.series->style == Series::Style::peaks;
    });
    // A peak's value stands above it.
    const double headroom = has_peaks ? em(1.3F) / std::max<double>(height, em(4)) : 0.04;
    const double top = (1 + headroom) * std::max(0.0, high);
    return Scale(low > -1e-3 * top ? 0 : low, top, ticks).rounded_outward();
}

/// Draws a colour toward the text's, so that it stands out in a light theme as in a dark one.
ImU32 legible(Rgba color, float share) {
    const ImVec4 ink = ImGui::ColorConvertU32ToFloat4(theme::text);
    const glm::vec3 mixed = mix(glm::vec3(color) / 255.0F, glm::vec3{ink.x, ink.y, ink.z}, share);
    return ImGui::ColorConvertFloat4ToU32({mixed.r, mixed.g, mixed.b, 1});
}

std::string with_unit(const std::string& name, const std::string& unit) {
    return unit.empty() ? name : name + " (" + unit + ')';
}

double width_for_arrows(const Chart& chart, Vec2 size) {
    return chart.arrows.empty() || size.x < em(24) ? 0 : std::min(0.3 * size.x, 1.4 * size.y);
}

}  // namespace

std::vector<Trace> traces_of(const Chart& chart, std::span<const Material> materials,
                             const std::set<std::string>& toggled) {
    const std::vector<Rgba> colors = material_colors(materials);

    std::vector<Trace> traces;
    std::size_t spares_used = 0;
    for (const Series& series : chart.series) {
        if (series.axis && series.axis != chart.axis) continue;
        const bool is_theory = series.style == Series::Style::theory;
        ImU32 color = theme::text;
        if (series.material && *series.material < std::ssize(colors)) {
            color = legible(colors[*series.material], is_theory ? 0.55F : 0.15F);
        } else if (!is_theory && series.style != Series::Style::peaks) {
            color = theme::series[spares_used++ % std::size(theme::series)];
        }
        traces.push_back({&series, color, series.hidden == toggled.contains(series.name)});
    }
    return traces;
}

ChartFigure::ChartFigure(ImDrawList& list, const Chart& chart, std::span<const Trace> traces,
                         Vec2 corner, Vec2 size)
    : list_(list),
      chart_(chart),
      traces_(traces),
      x_(chart.x_from_zero ? 0 : chart.x.front() - chart.bin_width / 2,
         chart.x.back() + chart.bin_width / 2, (size.x - width_for_arrows(chart, size)) / em(6)),
      y_(vertical_scale(chart, traces, size.y - em(3))),
      corner_(corner),
      size_(size),
      low_(corner + Vec2{em(2.2F), em(1.6F)}),
      high_(corner + size - Vec2{em(0.8F) + width_for_arrows(chart, size), em(1.3F)}) {
    for (const double tick : y_.ticks()) {
        low_.x = std::max(low_.x, corner.x + size_of(y_label(tick)).x + em(0.5F));
    }
    low_ = floor(low_);
    high_ = max(floor(high_), low_ + 1.0);
}

void ChartFigure::draw_axes() const {
    list_.AddRectFilled(to_imgui(low_), to_imgui(high_), theme::well);
    for (const double tick : y_.ticks()) {
        const double y = std::round(at(0, tick).y);
        line({low_.x, y}, {high_.x, y},
             tick == 0 && !chart_.logarithmic ? theme::dim : theme::rule);
        label(y_label(tick), {low_.x - em(0.4F), y}, {1, 0.5});
    }
    const auto mark = [&](double value, const std::string& name) {
        const double x = std::round(at(value, 0).x);
        if (chart_.names.empty()) line({x, low_.y}, {x, high_.y}, theme::rule);
        line({x, high_.y}, {x, high_.y + em(0.25F)}, theme::dim);
        if (x + size_of(name).x / 2 < high_.x) label(name, {x, high_.y + em(0.3F)}, {0.5, 0});
    };
    for (std::size_t i = 0; i < chart_.names.size(); ++i) mark(chart_.x[i], chart_.names[i]);
    if (!chart_.names.empty()) return;
    for (const double tick : x_.ticks()) mark(tick, x_.label(tick));
}

void ChartFigure::draw_bars(const Trace& trace, bool alone) const {
    for (std::size_t i = 0; i < chart_.x.size(); ++i) {
        const double value = trace.series->values[i].value_or(0);
        Vec2 top = at(chart_.x[i] - chart_.bin_width / 2, value);
        const Vec2 foot = round(at(chart_.x[i] + chart_.bin_width / 2, 0));
        top.x = std::round(top.x) + (foot.x - top.x > 4 ? 1 : 0);
        list_.AddRectFilled(to_imgui(top), to_imgui(foot),
                            theme::faded(trace.color, alone ? 0.75F : 0.5F));
    }
}

void ChartFigure::draw_curve(const Trace& trace) const {
    std::vector<ImVec2> points;
    const bool is_measured = trace.series->style != Series::Style::theory;
    for (std::size_t i = 0; i < trace.series->values.size(); ++i) {
        const std::optional<double> level = level_of(trace.series->values[i], chart_);
        if (!level || (is_measured && ends_a_jump(chart_.x, i))) {
            draw_stroke(list_, points, trace);
            points.clear();
        }
        if (!level) continue;
        // A segment without a length has no direction, and would widen its neighbours.
        const Vec2 point = at(chart_.x[i], *level);
        if (points.empty() || distance(point, Vec2{points.back().x, points.back().y}) > 0.1)
            points.push_back(to_imgui(point));
    }
    draw_stroke(list_, points, trace);
}

void ChartFigure::draw_points(const Trace& trace) const {
    for (std::size_t i = 0; i < chart_.x.size(); ++i) {
        const std::optional<double> level = level_of(trace.series->values[i], chart_);
        if (!level) continue;
        const Vec2 point = at(chart_.x[i], *level);
        list_.AddCircleFilled(to_imgui(point), em(0.2F), trace.color);
        if (trace.series->style != Series::Style::peaks) continue;
        const std::string value = number_text(*trace.series->values[i]);
        const double half = size_of(value).x / 2 + em(0.2F);
        label(value,
              {std::max(low_.x + half, std::min(point.x, high_.x - half)), point.y - em(0.25F)},
              {0.5, 1}, trace.color);
    }
}

std::size_t ChartFigure::mark_row_at(double column) const {
    const double x = x_.value_at((column - low_.x) / (high_.x - low_.x));
    // Points and peaks draw the pointer to them, or they could hardly be hit.
    const double pull = x_.value_at(em(0.5F) / (high_.x - low_.x)) - x_.value_at(0);
    std::size_t row = 0;
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < chart_.x.size(); ++i) {
        const bool has_point = std::ranges::any_of(traces_, [&](const Trace& trace) {
            return trace.shown && trace.series->has_points() && trace.series->values[i];
        });
        const double gap = std::abs(chart_.x[i] - x) - (has_point ? pull : 0);
        if (gap >= nearest) continue;
        nearest = gap;
        row = i;
    }
    const double marked = std::round(at(chart_.x[row], 0).x);
    line({marked, low_.y}, {marked, high_.y}, theme::dim);
    for (const Trace& trace : traces_) {
        const auto level = level_of(trace.series->values[row], chart_);
        if (trace.shown && level)
            list_.AddCircleFilled(to_imgui(at(chart_.x[row], *level)), em(0.22F), trace.color);
    }
    return row;
}

std::string ChartFigure::y_label(double tick) const {
    return chart_.logarithmic ? number_text(std::pow(10.0, tick), 1) : y_.label(tick);
}

Vec2 ChartFigure::at(double x, double y) const {
    return {std::lerp(low_.x, high_.x, x_.share(x)), std::lerp(high_.y, low_.y, y_.share(y))};
}

void ChartFigure::line(Vec2 from, Vec2 to, ImU32 color) const {
    list_.AddLine(to_imgui(from), to_imgui(to), color);
}

/// `anchor` is the point of the text that goes to `place`, from (0, 0) to (1, 1). A label that
/// would overprint an earlier one is left out.
void ChartFigure::label(const std::string& words, Vec2 place, Vec2 anchor, ImU32 color) const {
    const Vec2 size{size_of(words).x, em(1)};
    const Vec2 low = floor(place - anchor * size);
    const Vec2 margin{em(0.2F), -em(0.18F)};  // Letters do not fill their line.
    const ScreenRect box{low - margin, low + size + margin};
    if (std::ranges::any_of(labels_, [&](const ScreenRect& other) { return box.meets(other); }))
        return;
    labels_.push_back(box);
    list_.AddText(to_imgui(low), color, words.c_str());
}

void ChartFigure::draw() const {
    labels_.clear();
    label(with_unit(chart_.y_name, chart_.y_unit), corner_, {0, 0});
    label(with_unit(chart_.x_name, chart_.x_unit), {high_.x, high_.y + em(0.3F)}, {1, 0});
    draw_axes();
    const auto shown_as = [](const Trace& trace, Series::Style style) {
        return trace.shown && trace.series->style == style;
    };
    const auto bars = std::ranges::count_if(
        traces_, [&](const Trace& trace) { return shown_as(trace, Series::Style::bars); });
    for (const Trace& trace : traces_) {
        if (shown_as(trace, Series::Style::bars)) draw_bars(trace, bars == 1);
    }
    for (const Series::Style style : {Series::Style::line, Series::Style::theory}) {
        for (const Trace& trace : traces_) {
            if (shown_as(trace, style)) draw_curve(trace);
        }
    }
    for (const Trace& trace : traces_) {
        if (trace.shown && trace.series->has_points()) draw_points(trace);
    }
    if (const double width = width_for_arrows(chart_, size_); width > 0) {
        draw_momentum_figure(list_, chart_, traces_, corner_ + Vec2{size_.x - width, 0},
                             {width, size_.y});
    }
}

void draw_swatch(ImDrawList& list, const Trace& trace, ImVec2 corner) {
    const ImU32 color = trace.shown ? trace.color : theme::faded(trace.color, 0.3F);
    const float middle = corner.y + em(0.55F);
    const std::array<ImVec2, 2> ends{{{corner.x, middle}, {corner.x + em(1), middle}}};
    if (trace.series->style == Series::Style::bars) {
        list.AddRectFilled({corner.x + em(0.15F), middle - em(0.35F)},
                           {corner.x + em(0.85F), middle + em(0.35F)}, color);
    } else if (trace.series->style == Series::Style::theory) {
        draw_dashes(list, ends, color);
    } else if (trace.series->has_points()) {
        list.AddCircleFilled({corner.x + em(0.5F), middle}, em(0.2F), color);
    } else {
        list.AddPolyline(ends.data(), 2, color, 0, em(0.125F));
    }
}

}  // namespace carom
