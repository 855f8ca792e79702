#include "overlay/arcball_figures.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "base/translation.hpp"

namespace carom {
namespace {

Vec2 on_screen(Vec3 seen) {
    return {seen.x, -seen.y};
}

constexpr Vec2 view_center{0.5};

}  // namespace

void draw_arcball(const Arcball& arcball, const Pane& pane) {
    const auto& drag = arcball.drag();
    if (!drag) return;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Vec2 center = pane.corner + pane.size / 2.0;
    const double radius = Arcball::radius_in(pane.size);
    const auto place = [&](Vec3 point) { return to_imgui(center + radius * on_screen(point)); };
    canvas.AddCircle(to_imgui(center), static_cast<float>(radius),
                     theme::faded(theme::accent, 0.67), 128, em(0.1F));

    // The near halves of three great circles turn with the scene, and make the disc a ball.
    constexpr int segments = 96;
    const Mat3 axes = arcball.matrix();
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 level = cross(axes[axis], Vec3{0, 0, 1});
        if (squared(level) < 1e-6) continue;
        const Vec3 rim = normalize(level);
        for (int i = 0; i <= segments; ++i) {
            const double angle = std::numbers::pi * i / segments;
            canvas.PathLineTo(
                place(std::cos(angle) * rim + std::sin(angle) * cross(rim, axes[axis])));
        }
        canvas.PathStroke(theme::faded(theme::axes.at(axis), 0.5), 0, em(0.09F));
    }

    for (const auto& [color, width] :
         {std::pair{theme::shadow, em(0.36F)}, std::pair{theme::arc, em(0.18F)}}) {
        for (int i = 0; i <= segments; ++i) {
            canvas.PathLineTo(place(angleAxis(drag->arc * i / segments, drag->axis) * drag->from));
        }
        canvas.PathStroke(color, 0, width);
        for (const Vec3 end : {drag->from, drag->to})
            canvas.AddCircleFilled(place(end), width / 2 + em(0.22F), color);
    }
    const std::string angles =
        tr("arc {:.1f}°, turn {:.1f}°", glm::degrees(drag->arc), glm::degrees(drag->angle));
    const Vec2 half{size_of(angles).x / 2 + em(0.5F), em(0.7F)};
    const Vec2 above_pointer = center + radius * on_screen(drag->to) - Vec2{0, em(1.6F)};
    const Vec2 label = max(min(above_pointer, pane.corner + pane.size - half), pane.corner + half);
    canvas.AddRectFilled(to_imgui(label - half), to_imgui(label + half), theme::card, em(0.3F));
    draw_text(angles, label, view_center, theme::text);
}

void draw_axes(const Pane& pane) {
    const Mat3& rotation = pane.lens.rotation;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const double reach = em(2.1F);
    const Vec2 center = pane.corner + Vec2{em(4), pane.size.y - em(4)};
    canvas.AddCircleFilled(to_imgui(center), em(3.2F), theme::card, 64);
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return rotation[axis].z; });
    for (const int axis : order) {
        const Vec2 tip = center + reach * on_screen(rotation[axis]);
        canvas.AddLine(to_imgui(center), to_imgui(tip), theme::axes.at(axis), em(0.13F));
        canvas.AddCircleFilled(to_imgui(tip), em(0.72F), theme::axes.at(axis), 32);
        draw_text(fmt::format("e{}", "xyz"[axis]), tip - Vec2{0, em(0.06F)}, view_center,
                  theme::panel);
    }
}

void draw_comparison(const OrbitCamera& camera, std::size_t index, bool beside_axes,
                     const Pane& pane) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Arcball& arcball = camera.arcball(index);
    if (index == 1) {
        canvas.AddRectFilled(to_imgui(pane.corner),
                             to_imgui(pane.corner + Vec2{em(0.1F), pane.size.y}), theme::rule);
    }
    const Vec2 low = pane.corner + Vec2{em(beside_axes ? 7.7F : 0.8F), pane.size.y - em(5.6F)};
    canvas.AddRectFilled(to_imgui(low), to_imgui(low + Vec2{em(7.6F), em(4.8F)}), theme::card,
                         em(0.5F));
    const auto line = [&](float row) { return low + Vec2{em(0.8F), em(0.55F + 1.3F * row)}; };
    ImGui::PushFont(theme::heading_font());
    draw_text(index == 0 ? tr("Quaternion") : tr("Matrix"), line(0), {}, theme::text);
    ImGui::PopFont();
    const bool doubles = index == 0 || arcball.equalized();
    const auto& last = camera.last_drag(index);
    draw_text(last ? tr("turned {:.1f}°", glm::degrees(last->angle)) : tr("drag to turn"), line(1),
              {}, arcball.drag() ? theme::accent : theme::text);
    draw_text(doubles ? tr("twice the arc") : tr("the arc itself"), line(2), {}, theme::dim);
}

}  // namespace carom
