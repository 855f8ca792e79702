#include "viewer/panels/solver_panel.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/space.hpp"
#include "viewer/state/walls.hpp"

namespace carom {
namespace {

/// A row of buttons, one for each word of an enumeration.
template <class Enum>
void choose(Session& session, Widgets& widgets, std::string_view label, const std::string& path,
            Enum present) {
    KeyRows::label(label);
    const float width = equal_width(words_for<Enum>.size());
    for (std::size_t i = 0; i < words_for<Enum>.size(); ++i) {
        const std::string word(words_for<Enum>[i]);
        if (i > 0) ImGui::SameLine();
        if (widgets.choice(fmt::format("{}.{}", path, word), tr_scene(word).c_str(),
                           static_cast<Enum>(i) == present, width, KeyRows::help(path))) {
            session.editor.set(path, {word});
        }
    }
    KeyRows(widgets, session.editor).complaint(path);
}

/// A tick that holds a quantity, and its slider while it is held.
void draw_hold(ControlRows& rows, Held what, const char* name, const char* label,
               const std::string& path) {
    bool held = is_held(rows.session, what);
    if (rows.widgets.checkbox(name, label, held, KeyRows::help(path)))
        hold(rows.session, what, held);
    if (is_held(rows.session, what)) rows.draw(path);
}

}  // namespace

void draw_walls_panel(ControlRows& rows) {
    const Scene& scene = rows.session.scene();
    const Space space(scene);
    if (space.wall_area() == 0 ||
        !rows.widgets.fold("fold.walls", tr("Walls"), tr("apply at once")))
        return;
    rows.draw("box.wall_speed");
    draw_hold(rows, Held::temperature, "thermal", tr("Thermal walls"), "box.temperature");
    if (space.has_walls(0))
        draw_hold(rows, Held::pressure, "isobaric", tr("Hold the pressure"), "box.pressure");
    for (int axis = 0; axis < space.dimensions; ++axis) {
        if (space.has_walls(axis)) rows.draw(fmt::format("box.shake.{}", "xyz"[axis]));
    }
    if (scene.box.shake.value_or(Vec3{0}) != Vec3{0}) rows.draw("box.shake_frequency");
}

void draw_solver_panel(ControlRows& rows) {
    Session& session = rows.session;
    const Frame& frame = *session.frame();
    if (!rows.widgets.fold("fold.solver", tr("Solver"), tr_scene(frame.measurements.solver)))
        return;
    choose(session, rows.widgets, tr("Solver"), "physics.solver", session.scene().physics.solver);
    wrapped_text(
        tr("Now {}, because {}.", tr_scene(frame.measurements.solver), tr(frame.solver_reason)),
        theme::dim);
    if (frame.measurements.solver == "stepped") rows.draw("physics.substeps");
}

}  // namespace carom
