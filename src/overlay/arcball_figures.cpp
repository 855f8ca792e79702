#include "overlay/arcball_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/translation.hpp"
#include "overlay/label_layout.hpp"
#include "overlay/pane_painter.hpp"

namespace carom {
namespace {

constexpr int ball_segments = 96;
constexpr float axes_radius = 3.2F;

Vec2 on_screen(Vec3 seen) {
    return {seen.x, -seen.y};
}

Vec2 middle_of_axes(const Pane& pane) {
    return pane.corner + Vec2{em(4), pane.size.y - em(4)};
}

}  // namespace

Vec2 place_on_ball(Vec3 point, const Pane& pane) {
    return pane.corner + pane.size / 2.0 + Arcball::radius_in(pane.size) * on_screen(point);
}

void draw_ball(const Pane& pane, bool with_circles) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddCircle(to_imgui(place_on_ball(Vec3{0}, pane)),
                     static_cast<float>(Arcball::radius_in(pane.size)),
                     theme::faded(theme::accent, with_circles ? 0.67 : 0.3), 128, em(0.1F));
    if (!with_circles) return;
    // Their near halves make the disc a ball.
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 pole = pane.lens.rotation[axis];
        const Vec3 level = cross(pole, Vec3{0, 0, 1});
        if (squared(level) < 1e-6) continue;
        const Vec3 rim = normalize(level);
        for (int i = 0; i <= ball_segments; ++i) {
            const double angle = std::numbers::pi * i / ball_segments;
            canvas.PathLineTo(to_imgui(
                place_on_ball(std::cos(angle) * rim + std::sin(angle) * cross(rim, pole), pane)));
        }
        canvas.PathStroke(theme::faded(theme::axes.at(axis), 0.5), 0, em(0.09F));
    }
}

void draw_arc(const Arcball::Drag& drag, const Pane& pane) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const auto place = [&](Vec3 point) { return to_imgui(place_on_ball(point, pane)); };
    for (const auto& [color, width] :
         {std::pair{theme::shadow, em(0.36F)}, std::pair{theme::arc, em(0.18F)}}) {
        for (int i = 0; i <= ball_segments; ++i)
            canvas.PathLineTo(
                place(angleAxis(drag.arc * i / ball_segments, drag.axis) * drag.from));
        canvas.PathStroke(color, 0, width);
        for (const Vec3 end : {drag.from, drag.to})
            canvas.AddCircleFilled(place(end), width / 2 + em(0.22F), color);
    }
    if (pane.gimbals) return;
    const std::string angles =
        tr("arc {:.1f}°, turn {:.1f}°", glm::degrees(drag.arc), glm::degrees(drag.angle));
    const Vec2 half{size_of(angles).x / 2 + em(0.5F), em(0.7F)};
    const Vec2 above_pointer = place_on_ball(drag.to, pane) - Vec2{0, em(1.6F)};
    const auto label = place_label({above_pointer - half, above_pointer + half}, pane);
    if (!label) return;
    canvas.AddRectFilled(to_imgui(label->low), to_imgui(label->high), theme::card, em(0.3F));
    draw_text(angles, label->middle(), Vec2{0.5}, theme::text);
}

void draw_gimbal_labels(const Pane& pane) {
    if (!pane.gimbals) return;
    PanePainter painter(pane);
    const Mat3 axles = pane.gimbals->axles();
    const auto name = [&](Vec3 axle, double reach, const std::string& words, ImU32 color) {
        painter.label(pane.lens.target, pane.on_ball(reach * axle), words, color);
    };
    const auto nearer_end = [](Vec3 axle) { return axle.z < -1e-6 ? -axle : axle; };
    if (pane.gimbals->is_locked()) {
        painter.dashes(pane.on_ball(-1.1 * axles[0]), pane.on_ball(1.1 * axles[0]), theme::warning,
                       0.2F);
        name(axles[0], 1.1, tr("yaw and roll"), theme::warning);
    } else {
        name(axles[0], 1.1, tr("yaw"), theme::axes[1]);
        name(nearer_end(axles[2]), 0.9, tr("roll"), theme::axes[2]);
    }
    name(nearer_end(axles[1]), 1, tr("pitch"), theme::axes[0]);
}

std::array<AxisTip, 6> axis_tips(const Pane& pane) {
    std::array<AxisTip, 6> tips{};
    for (int i = 0; i < 6; ++i) {
        const bool opposite = i < 3;
        const Vec3 seen = pane.lens.rotation[i % 3] * (opposite ? -1.0 : 1.0);
        tips.at(i) = {static_cast<Axis>(i % 3), opposite,
                      middle_of_axes(pane) + static_cast<double>(em(2.2F)) * on_screen(seen),
                      em(opposite ? 0.45F : 0.72F), seen.z};
    }
    std::ranges::sort(tips, {}, &AxisTip::nearness);
    return tips;
}

bool has_room_for_axes(const Pane& pane) {
    return !pane.gimbals && std::min(pane.size.x, pane.size.y) > em(18);
}

void draw_axes(const Pane& pane) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const Vec2 middle = middle_of_axes(pane);
    reserve_space({middle - Vec2{em(axes_radius)}, middle + Vec2{em(axes_radius)}});
    canvas.AddCircleFilled(to_imgui(middle), em(axes_radius), theme::card, 64);
    for (const AxisTip& tip : axis_tips(pane)) {
        const auto axis = static_cast<std::size_t>(tip.axis);
        const ImU32 color = theme::axes.at(axis);
        const auto radius = static_cast<float>(tip.radius);
        if (tip.opposite) {
            canvas.AddCircleFilled(to_imgui(tip.place), radius, theme::panel, 32);
            canvas.AddCircle(to_imgui(tip.place), radius, theme::faded(color, 0.7), 32, em(0.09F));
            continue;
        }
        canvas.AddLine(to_imgui(middle), to_imgui(tip.place), color, em(0.13F));
        canvas.AddCircleFilled(to_imgui(tip.place), radius, color, 32);
        draw_text(fmt::format("e{}", "xyz"[axis]), tip.place - Vec2{0, em(0.06F)}, Vec2{0.5},
                  theme::panel);
    }
}

}  // namespace carom
