#include "overlay/pane_painter.hpp"

#include <algorithm>

#include "overlay/label_layout.hpp"

namespace carom {
namespace {

/// Far beyond any screen, where floats and a count of dashes are still safe.
constexpr double farthest = 1e5;

std::optional<Vec2> seen(const Pane& pane, Vec3 point) {
    const std::optional<Vec2> pixel = pane.project(point);
    return pixel && length(*pixel) < farthest ? pixel : std::nullopt;
}

float pixels_of(const Pane& pane, Vec3 center, double radius) {
    return static_cast<float>(
        std::clamp<double>(radius / pane.pixel_length_at(center), em(0.25F), farthest));
}

}  // namespace

void draw_arrow(ImDrawList& canvas, Vec2 tail, Vec2 tip, ImU32 color, float width) {
    const Vec2 along = normalize(tip - tail);
    const double head = std::min<double>(em(0.3F + 2.6F * width), distance(tail, tip));
    const Vec2 neck = tip - along * head;
    const Vec2 barb = Vec2{-along.y, along.x} * head * 0.42;
    const std::array corners{to_imgui(tip), to_imgui(neck + barb), to_imgui(neck - barb)};
    canvas.AddLine(to_imgui(tail), to_imgui(neck), theme::shadow, em(width + 0.14F));
    canvas.AddTriangle(corners[0], corners[1], corners[2], theme::shadow, em(0.14F));
    canvas.AddLine(to_imgui(tail), to_imgui(neck + along), color, em(width));
    canvas.AddTriangleFilled(corners[0], corners[1], corners[2], color);
}

PanePainter::PanePainter(const Pane& pane) : pane_(pane), canvas_(*ImGui::GetBackgroundDrawList()) {
    canvas_.PushClipRect(to_imgui(pane.corner), to_imgui(pane.corner + pane.size));
}

PanePainter::~PanePainter() {
    canvas_.PopClipRect();
}

void PanePainter::veil() const {
    canvas_.AddRectFilled(to_imgui(pane_.corner), to_imgui(pane_.corner + pane_.size),
                          theme::faded(theme::panel, 0.8));
}

void PanePainter::disc(Vec3 center, double radius, ImU32 fill) const {
    if (const auto middle = seen(pane_, center))
        canvas_.AddCircleFilled(to_imgui(*middle), pixels_of(pane_, center, radius), fill, 64);
}

void PanePainter::ring(Vec3 center, double radius, ImU32 color) const {
    const auto middle = seen(pane_, center);
    if (!middle) return;
    const float pixels = pixels_of(pane_, center, radius);
    canvas_.AddCircle(to_imgui(*middle), pixels, theme::shadow, 64, em(0.22F));
    canvas_.AddCircle(to_imgui(*middle), pixels, color, 64, em(0.1F));
}

void PanePainter::dashes(Vec3 from, Vec3 to, ImU32 color, float width) const {
    const auto start = seen(pane_, from);
    const auto end = seen(pane_, to);
    if (!start || !end) return;
    const int count = static_cast<int>(std::min(300.0, distance(*start, *end) / em(0.6F))) + 1;
    for (int dash = 0; dash < count; ++dash) {
        canvas_.AddLine(to_imgui(mix(*start, *end, (dash + 0.2) / count)),
                        to_imgui(mix(*start, *end, (dash + 0.8) / count)), color, em(width));
    }
}

void PanePainter::arrow(Vec3 from, Vec3 to, ImU32 color, float width) const {
    const auto tail = seen(pane_, from);
    const auto tip = seen(pane_, to);
    if (!tail || !tip || distance(*tail, *tip) < 2) return;
    draw_arrow(canvas_, *tail, *tip, color, width);
}

void PanePainter::label(Vec3 from, Vec3 at, const std::string& content, ImU32 color) {
    const auto start = seen(pane_, from);
    const auto end = seen(pane_, at);
    if (!start || !end) return;
    const Vec2 half = size_of(content) / 2.0 + Vec2{em(0.3F), em(0.1F)};
    const Vec2 away = distance(*start, *end) > 1 ? normalize(*end - *start) : Vec2{0, -1};
    const Vec2 middle = *end + away * (half + static_cast<double>(em(0.3F)));
    const std::optional<ScreenRect> place = place_label({middle - half, middle + half}, pane_);
    if (!place) return;
    canvas_.AddRectFilled(to_imgui(place->low), to_imgui(place->high), theme::card, em(0.25F));
    draw_text(content, place->middle(), Vec2{0.5}, color);
}

}  // namespace carom
