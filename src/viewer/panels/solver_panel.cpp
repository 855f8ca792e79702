#include "viewer/panels/solver_panel.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "viewer/widgets/key_rows.hpp"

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

void draw_walls(Session& session, Widgets& widgets) {
    KeyRows rows(widgets, session.editor);
    const Box box = session.scene().box;
    const double side = largest_part(box.size);
    rows.number(tr("Wall speed"), "box.wall_speed", box.wall_speed,
                {0, side * 0.5 / session.scene().view.speed});
    KeyRows::label("");
    bool thermal = box.temperature.has_value();
    const double now = session.frame() ? session.frame()->measurements.temperature.value_or(0) : 0;
    if (widgets.checkbox("thermal", tr("Thermal walls"), thermal,
                         KeyRows::help("box.temperature"))) {
        session.editor.set("box.temperature", thermal ? Value{now > 0 ? now : 1.0} : Value{});
    }
    if (box.temperature) {
        KeyRows::label(tr("Temperature"));
        if (const auto typed = rows.typed("box.temperature", "box.temperature", *box.temperature,
                                          equal_width(1), false)) {
            session.editor.set("box.temperature", {*typed});
        }
    }
    rows.complaint("box.temperature");
}

void draw_solver(Session& session, Widgets& widgets) {
    const Physics physics = session.scene().physics;
    choose(session, widgets, tr("Solver"), "physics.solver", physics.solver);
    KeyRows(widgets, session.editor)
        .integer(tr("Substeps"), "physics.substeps", physics.substeps, {1, 64});
    if (const auto& frame = session.frame()) {
        wrapped_text(tr("Now {}, because {}.", tr_scene(frame->measurements.solver),
                        tr(frame->solver_reason)),
                     theme::dim);
    }
}

}  // namespace

void draw_walls_panel(Session& session, Widgets& widgets) {
    if (widgets.fold("fold.walls", tr("Walls"), tr("apply at once"))) draw_walls(session, widgets);
}

void draw_solver_panel(Session& session, Widgets& widgets) {
    if (widgets.fold("fold.solver", tr("Solver"),
                     session.frame() ? tr_scene(session.frame()->measurements.solver) : ""))
        draw_solver(session, widgets);
}

}  // namespace carom
