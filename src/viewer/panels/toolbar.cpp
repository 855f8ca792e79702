#include "viewer/panels/toolbar.hpp"

#include "base/translation.hpp"

namespace carom {
namespace {

constexpr float bar_padding = 0.45F;

/// A projector's 1024 pixels hold the bar in one row only if its buttons draw together.
bool bar_is_tight() {
    return ImGui::GetWindowWidth() < em(72);
}

float toolbar_button_width(const char* label) {
    return width_for(label) - (bar_is_tight() ? std::round(em(0.4F)) : 0);
}

void draw_obstacle_menu(Session& session, Widgets& widgets, Tools& tools, Dialogs& dialogs) {
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.5F)});
    if (!ImGui::BeginPopup("obstacles")) return;
    const auto item = [&](const std::string& id, const char* label, const char* help) {
        const bool chosen = ImGui::Selectable(label);
        widgets.describe("tool.obstacle." + id, help);
        return chosen;
    };
    for (const NewObjectEntry& entry : new_object_entries()) {
        if (entry.kind == NewObject::drum) {
            if (item("mesh", tr("Mesh…"), tr("From an STL or OBJ file; or drop it on the window.")))
                dialogs.show(Dialog::open);
        }
        if (entry.kind == NewObject::drum || entry.kind == NewObject::inlet) ImGui::Separator();
        if (!item(entry.id, tr(entry.label), tr(entry.help))) continue;
        tools.chosen = Tool::add_obstacle;
        tools.new_object = entry.kind;
    }
    ImGui::Separator();
    if (item("walls", tr("Piston or shaker…"), tr("Makes the walls of the box move.")))
        session.selection.select({"box", 0});
    ImGui::EndPopup();
}

}  // namespace

float Toolbar::height() const {
    return std::round(static_cast<float>(rows_) * ImGui::GetFrameHeightWithSpacing() -
                      ImGui::GetStyle().ItemSpacing.y + 2 * em(bar_padding));
}

/// Makes room for a button, and returns its width. An icon has no label.
float Toolbar::next_item(const char* label, bool new_group) {
    const float width = label ? toolbar_button_width(label) : em(1.8F);
    const float gap = em(new_group ? 1.1F : 0.15F) * (bar_is_tight() ? 0.5F : 1);
    const ImVec2 last = ImGui::GetItemRectMax();
    if (last.x + gap + width > ImGui::GetWindowWidth() - em(bar_padding)) {
        ++rows_;
        return width;
    }
    ImGui::SameLine(0, gap);
    if (new_group) {
        const float x = std::round(last.x + gap / 2);
        ImGui::GetWindowDrawList()->AddLine({x, last.y - em(1.3F)}, {x, last.y - em(0.2F)},
                                            theme::rule);
    }
    return width;
}

void Toolbar::draw_files(Session& session, Widgets& widgets, Dialogs& dialogs) {
    if (widgets.button("presets", tr("Presets"), toolbar_button_width(tr("Presets")),
                       tr("Scenes that come with carom. (P)"))) {
        dialogs.show(Dialog::presets);
    }
    if (widgets.button(
            "open", tr("Open"), next_item(tr("Open")),
            tr("A scene, a particle file or a mesh; or drop it on the window. (Ctrl+O)"))) {
        dialogs.show(Dialog::open);
    }
    if (widgets.button("save", tr("Save"), next_item(tr("Save")),
                       tr("The scene or its state. (Ctrl+S)")))
        dialogs.show(Dialog::save);
    if (widgets.button("picture", tr("Picture"), next_item(tr("Picture")),
                       tr("Save a picture or a film, for a paper or a slide. (Ctrl+P)"))) {
        dialogs.show(Dialog::picture);
    }

    next_item(nullptr, true);
    if (widgets.icon("undo", Icon::undo,
                     tr("Undo: back to the moment before the last edit. (Ctrl+Z)"),
                     session.can_undo())) {
        session.undo();
    }
    next_item(nullptr);
    if (widgets.icon("redo", Icon::redo, tr("Redo. (Ctrl+Y)"), session.can_redo())) session.redo();
}

void Toolbar::draw_tools(Session& session, Widgets& widgets, Tools& tools, Dialogs& dialogs) {
    const auto tool = [&](Tool which, const char* name, const char* label, const char* help) {
        if (widgets.choice(name, label, tools.chosen == which,
                           next_item(label, which == Tool::orbit), help)) {
            tools.chosen = which;
        }
    };
    tool(Tool::orbit, "tool.orbit", tr("Orbit"),
         tr("Drag to turn the view, and click to select. (V)"));
    tool(Tool::move, "tool.move", tr("Move"),
         tr("Drag spheres and objects. While the scene plays, an obstacle stirs. (G)"));
    tool(Tool::fling, "tool.throw", tr("Throw"), tr("Give a sphere a new velocity. (T)"));
    tool(Tool::turn, "tool.turn", tr("Turn"), tr("Turn an obstacle about the line of sight. (U)"));
    tool(Tool::add_sphere, "tool.sphere", tr("Add sphere"),
         tr("Like the selected one, or the last. (A)"));
    if (widgets.choice("tool.obstacle", tr("Add obstacle"), tools.chosen == Tool::add_obstacle,
                       next_item(tr("Add obstacle")),
                       tr("A solid, a funnel, a drum, an inlet and more."))) {
        ImGui::OpenPopup("obstacles");
    }
    draw_obstacle_menu(session, widgets, tools, dialogs);

    if (widgets.button("heat", tr("Heat"), next_item(tr("Heat"), true),
                       tr("Raise the temperature by a quarter. (Up)"))) {
        scale_temperature(session, heating);
    }
    if (widgets.button("cool", tr("Cool"), next_item(tr("Cool")),
                       tr("Lower it by a fifth. (Down)")))
        scale_temperature(session, 1 / heating);
    if (widgets.button("reverse", tr("Reverse"), next_item(tr("Reverse")),
                       tr("Reverse all velocities and spins. Without losses the spheres retrace "
                          "their paths, until rounding has grown large. (B)"))) {
        reverse_motion(session);
    }
}

void Toolbar::draw(Session& session, Widgets& widgets, Tools& tools, Dialogs& dialogs) {
    const float width = ImGui::GetIO().DisplaySize.x;
    const float bottom = height();
    begin_docked("toolbar", {0, 0}, {width, bottom}, Vec2{em(bar_padding)});
    ImGui::GetWindowDrawList()->AddLine({0, bottom - 1}, {width, bottom - 1}, theme::rule);
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    rows_ = 1;
    draw_files(session, widgets, dialogs);
    ImGui::BeginDisabled(session.plays_a_file());
    draw_tools(session, widgets, tools, dialogs);
    ImGui::EndDisabled();
    if (widgets.button("help", tr("Help"), next_item(tr("Help"), true),
                       tr("The keys and the mouse. (F1)")))
        dialogs.show(Dialog::help);
    ImGui::PopStyleColor();
    ImGui::End();
}

}  // namespace carom
