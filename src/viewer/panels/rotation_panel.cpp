#include "viewer/panels/rotation_panel.hpp"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "base/translation.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

std::string entry_text(double entry) {
    return localized(fmt::format("{}{:.3f}", entry <= -0.0005 ? "−" : "", std::abs(entry)));
}

void draw_modes(Session& session, Widgets& widgets) {
    OrbitCamera& camera = session.camera;
    const Arcball& arcball = camera.arcball();
    const std::string help = fmt::format("{} (M)", KeyRows::help("view.rotation"));
    const float width = equal_width(2);
    if (widgets.choice("quaternion", tr("Quaternion"), arcball.mode() == RotationMode::quaternion,
                       width, help)) {
        camera.set_mode(RotationMode::quaternion);
    }
    ImGui::SameLine();
    if (widgets.choice("matrix", tr("Matrix"), arcball.mode() == RotationMode::matrix, width,
                       help)) {
        camera.set_mode(RotationMode::matrix);
    }
    bool equalized = arcball.equalized();
    if (widgets.checkbox("equalize", tr("Equalize rotations"), equalized,
                         fmt::format("{} (E)", KeyRows::help("view.equalize")))) {
        camera.set_equalized(equalized);
    }
    ImGui::SameLine(ImGui::GetCursorPosX() + 1.3F * width);
    widgets.checkbox("view.split", tr("Compare"), session.editor.view().split,
                     fmt::format("{} (C)", KeyRows::help("view.split")));
}

/// The form that the mode really accumulates is bright, and the one derived from it is dim.
void draw_orientation(const Session& session, Widgets& widgets) {
    const Arcball& arcball = session.camera.arcball();
    const bool by_matrix = arcball.mode() == RotationMode::matrix;
    const float right = right_edge();
    const auto column = [&](int from_right) {
        return right - em(3.7F) * static_cast<float>(from_right);
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.12F)});

    const Quat q = arcball.orientation();
    text("");
    int place = 4;
    for (const char* part : {"w", "x", "y", "z"}) right_aligned(part, column(--place), theme::dim);
    text(tr("Quaternion"), theme::dim);
    widgets.describe("quaternion.value", tr("The orientation as a unit quaternion."));
    place = 4;
    for (const double part : {q.w, q.x, q.y, q.z}) {
        right_aligned(entry_text(part), column(--place), by_matrix ? theme::dim : theme::text);
    }
    ImGui::Dummy({0, em(0.1F)});

    const Mat3 matrix = arcball.matrix();
    for (int row = 0; row < 3; ++row) {
        text(row == 0 ? tr("Matrix") : "", theme::dim);
        if (row == 0)
            widgets.describe("matrix.value", tr("The same orientation. Its columns are the axes "
                                                "ex, ey and ez as you see them."));
        for (int axis = 0; axis < 3; ++axis) {
            right_aligned(entry_text(matrix[axis][row]), column(2 - axis),
                          by_matrix ? theme::axes.at(axis) : theme::dim);
        }
    }
    ImGui::Dummy({0, em(0.1F)});
    ImGui::PopStyleVar();
}

std::string vector_text(Vec3 v) {
    return tr("({}, {}, {})", entry_text(v.x), entry_text(v.y), entry_text(v.z));
}

void draw_drag(const OrbitCamera& camera, Widgets& widgets) {
    const float right = right_edge();

    const auto& drag = camera.last_drag();
    text(tr("Drag"), theme::dim);
    right_aligned(drag ? tr("an arc of {:.1f}° turns {:.1f}°", glm::degrees(drag->arc),
                            glm::degrees(drag->angle))
                       : tr("drag the scene to turn it"),
                  right, camera.arcball().drag() ? theme::accent : theme::dim);
    if (drag) {
        widgets.describe("drag.value",
                         tr("from a = {}\nto b = {}\nabout n = {}", vector_text(drag->from),
                            vector_text(drag->to), vector_text(drag->axis)));
    }
    if (!camera.split()) return;
    const double apart = glm::degrees(camera.angle_between_panes());
    text(tr("The two views"), theme::dim);
    right_aligned(apart < 0.05 ? tr("are together") : tr("are {:.1f}° apart", apart), right);
}

void draw_views(Session& session, Widgets& widgets) {
    OrbitCamera& camera = session.camera;
    if (widgets.button("frame", tr_as("bring into view", "Frame"), em(3.8F),
                       tr("Bring the whole box into view. (F)")))
        camera.frame_box();
    for (const int axis : {0, 1, 2}) {
        const std::string name(1, "xyz"[axis]);
        ImGui::SameLine();
        if (widgets.button("look." + name, name.c_str(), em(2),
                           tr("Look along {}. ({})", name, axis + 1))) {
            camera.look_along(static_cast<Axis>(axis));
        }
    }
    ImGui::SameLine();
    if (widgets.choice("orthographic", tr("Orthographic"),
                       camera.lens().projection == Projection::orthographic, equal_width(1),
                       fmt::format("{} (O)", KeyRows::help("view.projection")))) {
        session.camera.toggle_projection();
    }
}

}  // namespace

void draw_rotation_panel(Session& session, Widgets& widgets) {
    heading(tr("Rotation"));
    draw_modes(session, widgets);
    draw_orientation(session, widgets);
    draw_drag(session.camera, widgets);
    draw_views(session, widgets);
}

}  // namespace carom
