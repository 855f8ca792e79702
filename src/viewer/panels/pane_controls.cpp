#include "viewer/panels/pane_controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/trigonometric.hpp>

#include "base/translation.hpp"
#include "overlay/arcball_figures.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

constexpr double seconds_to_lock = 1.5;

/// Each tip is a window of its own, so that a drag can start anywhere between them.
void draw_tip_button(OrbitCamera& camera, Widgets& widgets, const AxisTip& tip,
                     const std::string& name) {
    const Vec2 size{2 * tip.radius};
    begin_handle(name.c_str(), tip.place - tip.radius, size,
                 ImGuiWindowFlags_NoBringToFrontOnFocus);
    const bool faces_the_eye = tip.nearness > 1 - 1e-6;
    if (ImGui::InvisibleButton("tip", to_imgui(size)))
        camera.look_along(tip.axis, tip.opposite != faces_the_eye);
    if (ImGui::IsItemHovered()) {
        ImGui::GetBackgroundDrawList()->AddCircle(
            to_imgui(tip.place), static_cast<float>(tip.radius), theme::text, 32, em(0.13F));
    }
    widgets.describe(name,
                     faces_the_eye ? tr("Look from the other side.") : tr("Look from this side."));
    ImGui::End();
}

void draw_axis_buttons(OrbitCamera& camera, Widgets& widgets, const Pane& pane, std::size_t index) {
    const std::array<AxisTip, 6> tips = axis_tips(pane);
    for (auto tip = tips.begin(); tip != tips.end(); ++tip) {
        const auto covers = [&](const AxisTip& nearer) {
            return distance(nearer.place, tip->place) < nearer.radius;
        };
        if (std::any_of(std::next(tip), tips.end(), covers)) continue;
        draw_tip_button(camera, widgets, *tip,
                        fmt::format("axes.{}.{}{}", index, tip->opposite ? "-" : "",
                                    "xyz"[static_cast<int>(tip->axis)]));
    }
}

struct AngleControl {
    std::string name;
    const char* label;
    ImU32 color;
    double& angle;
    const char* help;
};

/// Returns whether the user has changed the angle. With `is_stacked` the slider lies beneath the
/// name and the number, and otherwise between them.
bool draw_angle(Session& session, Widgets& widgets, const AngleControl& control, float width,
                float label_width, bool is_stacked) {
    const double shown = glm::degrees(control.angle);
    const float number_width = em(3.2F);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    std::optional<double> wanted;
    const auto draw_slider = [&](float length) {
        if (const auto share =
                widgets.slider(control.name + ".slider", shown / 360 + 0.5, length, control.help))
            wanted = 5 * std::round((*share - 0.5) * 72);
    };

    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    text(control.label, control.color);
    ImGui::SameLine(label_width + gap);
    if (!is_stacked) {
        draw_slider(width - label_width - number_width - 2 * gap);
        ImGui::SameLine();
    }
    if (const auto typed = widgets.field(control.name, number_text(std::round(shown) + 0.0),
                                         number_width, control.help)) {
        wanted = parse_typed_number(*typed);
        if (wanted && !std::isfinite(*wanted)) wanted.reset();
        if (!wanted)
            session.notify(tr("{} is not an angle; type degrees, like 90", in_quotes(*typed)),
                           true);
    }
    if (is_stacked) draw_slider(width);
    ImGui::EndGroup();
    if (wanted) control.angle = glm::radians(std::remainder(*wanted, 360.0));
    return wanted.has_value();
}

/// One beneath the other, or side by side.
bool draw_angles(Session& session, Widgets& widgets, EulerAngles& angles, bool side_by_side) {
    const std::array<AngleControl, 3> controls{
        {{"euler.yaw", tr("Yaw"), theme::axes[1], angles.yaw,
          tr("The outer gimbal, about y. A drag across turns it.")},
         {"euler.pitch", tr("Pitch"), theme::axes[0], angles.pitch,
          tr("The middle gimbal. A drag up or down turns it.")},
         {"euler.roll", tr("Roll"), theme::axes[2], angles.roll,
          tr("The inner gimbal. A drag around the outside of the ball turns it.")}}};
    float label_width = 0;
    for (const AngleControl& control : controls)
        label_width = std::max(label_width, ImGui::CalcTextSize(control.label).x);
    const float gap = em(0.8F);
    const float width = side_by_side ? std::floor((equal_width(1) - 2 * gap) / 3) : equal_width(1);
    bool changed = false;
    for (const AngleControl& control : controls) {
        if (side_by_side && &control != controls.data()) ImGui::SameLine(0, gap);
        changed |= draw_angle(session, widgets, control, width, label_width, side_by_side);
    }
    return changed;
}

Viewport draw_gimbal_controls(Session& session, Widgets& widgets, const Pane& pane,
                              EulerAngles angles) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.5F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.15F)});
    // Where it would cover the gimbals, it lies beneath all panes, or reaches into the next.
    const double all = session.viewport().size.x;
    const bool is_flat = pane.size.x < em(17) && all > em(26);
    const double room = is_flat ? all : std::min(std::max<double>(pane.size.x, em(17)), all);
    begin_card("gimbals", {pane.corner - Vec2{room - pane.size.x, 0}, {room, pane.size.y}},
               {0.5, 1}, std::min(em(is_flat ? 36 : 24), static_cast<float>(room) - em(1.6F)),
               true);
    if (draw_angles(session, widgets, angles, is_flat)) session.camera.turn_to(angles);
    const bool is_locked = angles.is_locked();
    if (widgets.button("euler.lock", is_locked ? tr("Leave the lock") : tr("Show gimbal lock"),
                       equal_width(1),
                       tr("At a pitch of 90°, yaw and roll turn the scene in the same way. Try "
                          "both, and then drag around the outside of the ball."))) {
        angles.pitch = glm::radians(is_locked ? 20.0 : 90.0);
        session.camera.turn_to(angles, seconds_to_lock);
    }
    const Viewport above = end_card_at_foot(session.viewport());
    ImGui::PopStyleVar(2);
    return above;
}

}  // namespace

Viewport draw_pane_controls(Session& session, Widgets& widgets) {
    Viewport room = session.viewport();
    const std::vector<Pane> panes = session.camera.panes(session.viewport().corner);
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const Pane& pane = panes[i];
        if (pane.gimbals) room = draw_gimbal_controls(session, widgets, pane, *pane.gimbals);
        if (has_room_for_axes(pane)) draw_axis_buttons(session.camera, widgets, pane, i);
    }
    return room;
}

}  // namespace carom
