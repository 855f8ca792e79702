#pragma once

#include <set>

#include "analysis/chart.hpp"
#include "analysis/scale.hpp"
#include "overlay/label_layout.hpp"
#include "overlay/text.hpp"

namespace carom {

/// A series as it is shown.
struct Trace {
    const Series* series;
    ImU32 color;
    bool shown;
};

/// `toggled` names the series that the user has hidden, or shown against their default.
[[nodiscard]] std::vector<Trace> traces_of(const Chart& chart, std::span<const Material> materials,
                                           const std::set<std::string>& toggled = {});

/// A trace's mark for a legend, in a square of the font's height.
void draw_swatch(ImDrawList& list, const Trace& trace, ImVec2 corner);

/// A chart with at least one row, laid out in a rectangle. Its arguments must outlive it.
class ChartFigure {
public:
    ChartFigure(ImDrawList& list, const Chart& chart, std::span<const Trace> traces, Vec2 corner,
                Vec2 size);

    /// The axes, the traces that are shown, and any arrows.
    void draw() const;
    /// Marks the row that is nearest to a column of pixels, and returns it.
    [[nodiscard]] std::size_t mark_row_at(double column) const;
    /// Where a point is drawn. On a logarithmic chart, `y` is its power of ten.
    [[nodiscard]] Vec2 at(double x, double y) const;
    /// The top right corner of the area within the axes.
    [[nodiscard]] Vec2 top_right() const { return {high_.x, low_.y}; }
    [[nodiscard]] bool spans(double column) const { return column <= high_.x + em(0.5F); }

private:
    void draw_axes() const;
    void draw_bars(const Trace& trace, bool alone) const;
    void draw_curve(const Trace& trace) const;
    void draw_points(const Trace& trace) const;
    [[nodiscard]] std::string y_label(double tick) const;
    void line(Vec2 from, Vec2 to, ImU32 color) const;
    void label(const std::string& words, Vec2 place, Vec2 anchor, ImU32 color = theme::dim) const;

    ImDrawList& list_;
    const Chart& chart_;
    std::span<const Trace> traces_;
    Scale x_;
    Scale y_;
    Vec2 corner_;
    Vec2 size_;
    Vec2 low_;
    Vec2 high_;
    mutable std::vector<ScreenRect> labels_;
};

}  // namespace carom
