#include "overlay/picture_composer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/translation.hpp"
#include "overlay/chart_figure.hpp"
#include "render/draw_context.hpp"

namespace carom {
namespace {

/// With as many decimals as change from one frame of a film to the next, so that it holds still.
std::string clock_text(const Snapshot& snapshot, const View& view) {
    if (!snapshot.has_time) return tr("step {:.0f}", snapshot.time);
    const int decimals =
        std::clamp(2 - static_cast<int>(std::floor(std::log10(view.speed))), 0, 12);
    const auto unit = view.units.find("time");
    return tr("time {}", localized(fmt::format("{:.{}f}", snapshot.time, decimals))) +
           (unit == view.units.end() ? "" : " " + unit->second);
}

void draw_picture_head(ImDrawList& canvas, const std::string& title, const std::string& time,
                       Vec2 size) {
    const double right = size.x - em(0.9F);
    draw_text(time, {right, size.y / 2}, {1, 0.5}, theme::dim);
    ImGui::PushFont(theme::heading_font());
    // A long title gets smaller, rather than run into the clock.
    const double room = right - size_of(time).x - em(2.4F);
    const auto height =
        static_cast<float>(em(1) * std::clamp(room / std::max(1.0, size_of(title).x), 0.6, 1.25));
    canvas.PushClipRect({0, 0}, to_imgui(Vec2{em(0.9F) + room + em(0.5F), size.y}));
    canvas.AddText(theme::heading_font(), height,
                   to_imgui(floor(Vec2{em(0.9F), (size.y - height) / 2})), theme::text,
                   title.c_str());
    canvas.PopClipRect();
    ImGui::PopFont();
}

void draw_picture_plot(ImDrawList& canvas, const PictureMargins& margins,
                       std::span<const Material> materials, Vec2 corner, Vec2 size) {
    const Chart& chart = *margins.chart;
    std::vector<Trace> traces = traces_of(chart, materials, margins.toggled);
    std::erase_if(traces, [](const Trace& trace) { return !trace.shown; });
    if (traces.empty()) {
        if (chart.remarks.empty()) return;
        return draw_text(broken_to_fit(chart.remarks.front(), static_cast<float>(size.x)),
                         corner + size / 2.0, Vec2{0.5}, theme::dim);
    }
    // Of one width throughout a film, unless a name needs more.
    double legend = em(8);
    for (const Trace& trace : traces)
        legend = std::max(legend, size_of(trace.series->name).x + em(1.6F));
    legend = std::min(legend, 0.4 * size.x);
    if (size.x - legend < em(8) || size.y < em(4)) return;
    ChartFigure(canvas, chart, traces, corner, size - Vec2{legend + em(0.5F), 0}).draw();
    Vec2 place = corner + Vec2{size.x - legend, em(1.6F)};
    const double row = std::clamp<double>((size.y - em(1.6F)) / static_cast<double>(traces.size()),
                                          em(1), em(1.3F));
    for (const Trace& trace : traces) {
        if (place.y + em(1) > corner.y + size.y + 1) break;
        draw_swatch(canvas, trace, to_imgui(place));
        draw_text(trace.series->name, place + Vec2{em(1.4F), 0}, {}, theme::text);
        place.y += row;
    }
}

}  // namespace

PictureComposer::PictureComposer(const PictureStyle& style)
    : style_(style),
      text_scale_(
          std::max(style.least_text_scale, std::min(style.size.x / 850.0, style.size.y / 640.0))) {
    if (style.labels) overlay_.emplace(style.light, text_scale_);
}

int PictureComposer::head_height(const PictureMargins& margins) const {
    if (!style_.labels || (margins.title.empty() && !margins.has_time)) return 0;
    return std::min(static_cast<int>(40 * text_scale_), style_.size.y / 4);
}

glm::ivec2 PictureComposer::scene_size(const PictureMargins& margins) const {
    const int foot = style_.labels && margins.has_plot ? 3 * style_.size.y / 10 : 0;
    return {style_.size.x, style_.size.y - head_height(margins) - foot};
}

Image PictureComposer::compose(Renderer& renderer, const SceneFigures& figures,
                               const PictureMargins& margins) {
    const glm::ivec2 size = scene_size(margins);
    renderer.draw(figures.camera, size);
    Image scene = renderer.image();
    if (!overlay_) return scene;

    const int head = head_height(margins);
    const Rgba backdrop{round(255.0 * palette_of(style_.light).backdrop), 255};
    Image whole{style_.size,
                std::vector(static_cast<std::size_t>(size.x) * style_.size.y, backdrop)};
    std::ranges::copy(scene.pixels, whole.pixels.begin() + std::ptrdiff_t{head} * size.x);
    return overlay_->draw_over(whole, [&](ImDrawList& canvas) {
        figures.draw({0, head});
        if (head > 0) {
            draw_picture_head(canvas, margins.title,
                              margins.has_time ? clock_text(figures.snapshot, figures.view) : "",
                              {size.x, head});
        }
        if (!margins.has_plot || !margins.chart) return;
        const Vec2 inset{em(0.9F), em(0.4F)};
        const Vec2 corner = Vec2{0, head + size.y} + inset;
        draw_picture_plot(canvas, margins, figures.snapshot.materials, corner,
                          Vec2(style_.size) - inset - corner);
    });
}

}  // namespace carom
