#include "viewer/panels/rotation_panel.hpp"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "base/translation.hpp"
#include "viewer/panels/keyframe_panel.hpp"
#include "viewer/state/typed_quaternion.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

std::string entry_text(double entry) {
    return localized(fmt::format("{}{:.3f}", entry <= -0.0005 ? "−" : "", std::abs(entry)));
}

std::string help_with_key(const std::string& path, char key) {
    return fmt::format("{} ({})", KeyRows::help(path), key);
}

void draw_modes(OrbitCamera& camera, Widgets& widgets) {
    const RotationMode mode = camera.arcball().mode();
    const std::string help = help_with_key("view.rotation", 'M');
    const float width = equal_width(2);
    if (widgets.choice("quaternion", tr("Quaternion"), mode == RotationMode::quaternion, width,
                       help)) {
        camera.set_mode(RotationMode::quaternion);
    }
    ImGui::SameLine();
    if (widgets.choice("matrix", tr("Matrix"), mode == RotationMode::matrix, width, help))
        camera.set_mode(RotationMode::matrix);
}

void draw_switches(Session& session, Widgets& widgets, float second_column) {
    View& view = session.editor.view();
    bool equalized = session.camera.arcball().equalized();
    if (widgets.checkbox("equalize", tr("Equalize rotations"), equalized,
                         help_with_key("view.equalize", 'E'))) {
        session.camera.set_equalized(equalized);
    }
    ImGui::SameLine(second_column);
    widgets.checkbox("view.split", tr("Compare"), view.split, help_with_key("view.split", 'C'));

    bool has_gimbals = view.split && view.euler;
    if (widgets.checkbox("view.euler", tr("Euler angles"), has_gimbals,
                         tr("Compare with three gimbals, which can lock as an arcball never "
                            "does."))) {
        view.euler = has_gimbals;
        view.split = view.split || has_gimbals;
    }
    ImGui::SameLine(second_column);
    widgets.checkbox("view.pin_ball", tr("Pin the ball"), view.pin_ball,
                     KeyRows::help("view.pin_ball"));
}

/// Here and in the matrix, the form that the mode really accumulates is bright, and the one derived
/// from it is dim.
void draw_quaternion(Session& session, Widgets& widgets) {
    const Arcball& arcball = session.camera.arcball();
    const Quat q = arcball.orientation();
    KeyRows::label("w x y z", 4.6F);
    ImGui::PushStyleColor(ImGuiCol_Text,
                          arcball.mode() == RotationMode::matrix ? theme::dim : theme::text);
    const auto typed = widgets.field(
        "quaternion.value",
        fmt::format("{}  {}  {}  {}", entry_text(q.w), entry_text(q.x), entry_text(q.y),
                    entry_text(q.z)),
        equal_width(1),
        tr("The orientation as a unit quaternion. Type four numbers to turn there: 1 0 1 0 is a "
           "quarter turn about y."));
    ImGui::PopStyleColor();
    if (!typed) return;
    if (const std::optional<Quat> wanted = parse_typed_quaternion(*typed))
        return session.camera.turn_to(*wanted);
    session.notify(tr("{} is not a quaternion; type four numbers that are not all 0, like 1 0 1 0",
                      in_quotes(*typed)),
                   true);
}

void draw_matrix(const OrbitCamera& camera, Widgets& widgets) {
    const float right = right_edge();
    const bool is_kept = camera.arcball().mode() == RotationMode::matrix;
    const Mat3 matrix = camera.lens().rotation;
    for (int row = 0; row < 3; ++row) {
        text(row == 0 ? tr("Matrix") : "", theme::dim);
        if (row == 0) {
            widgets.describe("matrix.value", tr("The same orientation. Its columns are the axes "
                                                "ex, ey and ez as you see them."));
        }
        for (int axis = 0; axis < 3; ++axis) {
            right_aligned(entry_text(matrix[axis][row]),
                          right - em(3.7F) * static_cast<float>(2 - axis),
                          is_kept ? theme::axes.at(axis) : theme::dim);
        }
    }
}

std::string vector_text(Vec3 v) {
    return fmt::format("({}  {}  {})", entry_text(v.x), entry_text(v.y), entry_text(v.z));
}

void draw_drag(const OrbitCamera& camera, Widgets& widgets) {
    const float right = right_edge();
    const auto& drag = camera.last_drag();
    text(tr("Drag"), theme::dim);
    right_aligned(drag ? tr("an arc of {:.1f}° turns {:.1f}°", glm::degrees(drag->arc),
                            glm::degrees(drag->angle))
                       : tr("drag the scene to turn it"),
                  right, camera.arcball().drag() ? theme::accent : theme::dim);
    if (!drag) return;
    widgets.describe("drag.value",
                     tr("from a = {}\nto b = {}\nabout n = {}", vector_text(drag->from),
                        vector_text(drag->to), vector_text(drag->axis)));
}

void draw_views(OrbitCamera& camera, Widgets& widgets) {
    if (widgets.button("frame", tr_as("verb", "Frame"), 0,
                       tr("Bring the whole box into view. (F)"))) {
        camera.frame_box();
    }
    for (const int axis : {0, 1, 2}) {
        const std::string name(1, "xyz"[axis]);
        ImGui::SameLine();
        if (widgets.button("look." + name, name.c_str(), em(1.6F),
                           tr("Look along {}. ({})", name, axis + 1))) {
            camera.look_along(static_cast<Axis>(axis));
        }
    }
    ImGui::SameLine();
    if (widgets.choice("orthographic", tr("Orthographic"),
                       camera.lens().projection == Projection::orthographic, equal_width(1),
                       help_with_key("view.projection", 'O'))) {
        camera.toggle_projection();
    }
}

void draw_numbers(Session& session, Widgets& widgets) {
    draw_quaternion(session, widgets);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.12F)});
    draw_matrix(session.camera, widgets);
    ImGui::PopStyleVar();
    draw_drag(session.camera, widgets);
    draw_views(session.camera, widgets);
}

/// Unlike the panel's other folds, two of these share a line.
void draw_small_fold(const char* name, const char* title, bool& open, Widgets& widgets,
                     std::string_view tooltip) {
    ImGui::SetNextItemOpen(open);
    open = ImGui::TreeNodeEx(name, ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", title);
    widgets.describe(name, tooltip);
}

std::string how_far_apart(const OrbitCamera& camera) {
    if (!camera.split()) return {};
    const double apart = glm::degrees(camera.angle_between_panes());
    if (apart < 0.05) return tr("the arcballs agree");
    return tr("the arcballs are {:.1f}° apart", apart);
}

}  // namespace

void draw_rotation_panel(Session& session, Widgets& widgets) {
    const float widest = static_cast<float>(
        std::max(size_of(tr("Equalize rotations")).x, size_of(tr("Euler angles")).x));
    const float second_column = ImGui::GetCursorPosX() + widest + em(2.5F);
    heading(tr("Rotation"), session.camera.on_path() ? "" : how_far_apart(session.camera));
    draw_modes(session.camera, widgets);
    draw_switches(session, widgets, second_column);

    RotationFolds& folds = session.rotation_folds;
    draw_small_fold("fold.numbers", tr("Numbers"), folds.numbers, widgets,
                    tr("The quaternion, the matrix and the standard views."));
    ImGui::SameLine(second_column);
    draw_small_fold("fold.keyframes", tr("Keyframes"), folds.keyframes, widgets,
                    tr("Keep some views, and let the camera turn from one to the next."));
    if (folds.numbers) draw_numbers(session, widgets);
    if (folds.numbers && folds.keyframes) draw_rule();
    if (folds.keyframes) draw_keyframe_panel(session, widgets);
}

}  // namespace carom
