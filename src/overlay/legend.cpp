#include "overlay/legend.hpp"

#include "analysis/scale.hpp"
#include "base/translation.hpp"
#include "model/schema.hpp"
#include "overlay/label_layout.hpp"
#include "overlay/text.hpp"

namespace carom {
namespace {

constexpr float inner_width = 10.7F;
constexpr float ramp_height = 1.9F;

/// Draws the legend's card, and returns where its content begins. Until `end_legend`, nothing is
/// drawn outside it, since names from files may be of any length.
Vec2 begin_legend(std::string_view title, float height, const Pane& pane,
                  float width = inner_width) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Vec2 high = pane.corner + pane.size - Vec2{em(0.8F)};
    const Vec2 low = high - Vec2{em(width + 1.8F), em(2.3F + height)};
    reserve_space({low, high});
    canvas.AddRectFilled(to_imgui(low), to_imgui(high), theme::card, em(0.5F));
    canvas.PushClipRect(to_imgui(low), to_imgui(high - Vec2{em(0.2F), 0}));
    draw_text(title, low + Vec2{em(0.9F), em(0.5F)}, {}, theme::dim);
    return floor(low + Vec2{em(0.9F), em(1.8F)});
}

void end_legend() {
    ImGui::GetBackgroundDrawList()->PopClipRect();
}

void draw_named_color(std::string_view name, Rgba color, Vec2 place) {
    ImGui::GetBackgroundDrawList()->AddCircleFilled(to_imgui(place + Vec2{em(0.4F), em(0.5F)}),
                                                    em(0.4F), to_imgui(color));
    draw_text(name, place + Vec2{em(1.3F), 0}, {}, theme::text);
}

void draw_swatches(std::string_view title, const std::vector<std::pair<std::string, Rgba>>& entries,
                   const Pane& pane) {
    constexpr std::size_t most_rows = 8;
    const std::size_t rows = std::min(entries.size(), most_rows);
    // No wider than its words, so that it covers little of the scene.
    double widest = entries.size() > most_rows ? em(inner_width) : size_of(title).x;
    for (std::size_t i = 0; i < rows; ++i)
        widest = std::max(widest, em(1.3F) + size_of(entries[i].first).x);
    Vec2 place = begin_legend(title, 1.25F * static_cast<float>(rows), pane,
                              std::min(inner_width, static_cast<float>(widest) / em(1)));
    for (std::size_t i = 0; i < rows; ++i, place.y += em(1.25F)) {
        if (i + 1 == most_rows && entries.size() > most_rows) {
            draw_text(tr("and {} more", entries.size() - i), place, {}, theme::dim);
            break;
        }
        draw_named_color(entries[i].first, entries[i].second, place);
    }
    end_legend();
}

void draw_materials(const ColorScale& scale, const Snapshot& snapshot, const Pane& pane) {
    const std::vector<Rgba> colors = material_colors(snapshot.materials);
    std::vector<std::pair<std::string, Rgba>> entries;
    for (std::size_t i = 0; i < std::min(colors.size(), scale.materials_in_use.size()); ++i) {
        if (scale.materials_in_use[i])
            entries.emplace_back(i == 0 ? tr("default") : tr_scene(snapshot.materials[i - 1].name),
                                 colors[i]);
    }
    draw_swatches(tr("Material"), entries, pane);
}

/// The labels of ticks, with the fewest digits that tell them apart.
std::vector<std::string> labels_of(const std::vector<double>& ticks) {
    std::vector<std::string> labels;
    const double step = ticks.size() > 1 ? ticks[1] - ticks[0] : 0;
    for (const double tick : ticks) {
        const double digits = step > 0 ? std::log10(std::abs(tick) / step + 1) + 2 : 3;
        labels.push_back(number_text(tick, static_cast<int>(std::clamp(digits, 3.0, 16.0))));
    }
    return labels;
}

void draw_ticks(const ColorScale& scale, Vec2 start, Vec2 bar) {
    std::vector<double> ticks;
    std::vector<std::string> labels;
    for (int most = 6; most >= 2; --most) {
        ticks = ticks_of(scale, most);
        labels = labels_of(ticks);
        const double room = ticks.size() > 1
                                ? bar.x * (scale.share_of(ticks[1]) - scale.share_of(ticks[0]))
                                : bar.x;
        const auto fits = [&](const std::string& label) {
            return size_of(label).x + em(0.8F) < room;
        };
        if (std::ranges::all_of(labels, fits)) break;
    }
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        const Vec2 foot = floor(start + Vec2{(bar.x - 1) * scale.share_of(ticks[i]), bar.y});
        ImGui::GetBackgroundDrawList()->AddLine(to_imgui(foot), to_imgui(foot + Vec2{0, em(0.2F)}),
                                                theme::dim);
        const double overhang = std::min<double>(size_of(labels[i]).x / 2 - em(0.5F), bar.x / 2);
        const double x = std::clamp(foot.x, start.x + overhang, start.x + bar.x - overhang);
        draw_text(labels[i], {x, foot.y + em(0.3F)}, {0.5, 0}, theme::dim);
    }
}

void draw_ramp(std::string_view title, const ColorScale& scale, const Pane& pane) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Vec2 start = begin_legend(title, ramp_height + (scale.negative ? 1.4F : 0), pane);
    const Vec2 bar{std::floor(em(inner_width - (scale.open_ended ? 0.5F : 0))),
                   std::floor(em(0.6F))};
    const auto color_at = [&](double share) { return to_imgui(color_along(scale, share)); };
    // A force shows in a bar's width as well as its colour, so that scale is a wedge.
    const bool is_wedge = scale.quantity == force_quantity;
    for (int column = 0; column < static_cast<int>(bar.x); ++column) {
        const double share = (column + 0.5) / bar.x;
        const double inset = is_wedge ? (1 - share) * (bar.y / 2 - 0.5) : 0;
        canvas.AddRectFilled(to_imgui(start + Vec2{column, inset}),
                             to_imgui(start + Vec2{column + 1, bar.y - inset}), color_at(share));
    }
    if (scale.open_ended) {
        const Vec2 top = start + Vec2{bar.x, 0};
        canvas.AddTriangleFilled(to_imgui(top), to_imgui(top + Vec2{em(0.5F), bar.y / 2}),
                                 to_imgui(top + Vec2{0, bar.y}), color_at(1));
    }
    draw_ticks(scale, start, bar);
    if (scale.negative) draw_named_color(tr("pulling"), *scale.negative, start + Vec2{0, em(2.1F)});
    end_legend();
}

}  // namespace

std::vector<double> ticks_of(const ColorScale& scale, int most) {
    const double low = scale.logarithmic ? std::log10(scale.low) : scale.low;
    const double high = scale.logarithmic ? std::log10(scale.high) : scale.high;
    const double least_step = (high - low) / most;
    if (!(least_step > 1e-15 * std::abs(high) && std::isfinite(least_step))) return {scale.low};
    // Just above, so that ticks at both ends are never one too many.
    double step = round_step(1.00001 * least_step);
    if (scale.logarithmic) step = std::ceil(step);
    std::vector<double> ticks;
    const double first = std::ceil(low / step - 1e-9);
    for (int i = 0; i < most && first + i <= high / step + 1e-9; ++i) {
        const double place = (first + i) * step;
        ticks.push_back(scale.logarithmic ? std::pow(10, place) : place);
    }
    return ticks.size() > 1 ? ticks : std::vector{scale.low, scale.high};
}

Vec2 ramp_top_right(const Pane& pane) {
    return pane.corner + pane.size - Vec2{em(0.8F), em(0.8F + 2.3F + ramp_height)};
}

void draw_legend(const ColorScale& scale, const Snapshot& snapshot, const Pane& pane) {
    if (snapshot.spheres.empty()) return;
    if (scale.quantity == "material") return draw_materials(scale, snapshot, pane);
    std::string title = scale.quantity;
    if (title == force_quantity) title = tr("Normal force");
    if (std::ranges::count(color_quantities, title) > 0) title = capitalized(tr_scene(title));
    if (scale.high > scale.low) return draw_ramp(title, scale, pane);
    if (scale.quantity == force_quantity) {
        draw_text(tr("no lasting contacts"), begin_legend(title, 1.25F, pane), {}, theme::text);
        return end_legend();
    }
    draw_swatches(title, {{number_text(scale.low), ramp_color(ramp_of(scale.map), 0.5)}}, pane);
}

}  // namespace carom
