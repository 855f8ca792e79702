#include "viewer/panels/scene_panel.hpp"

#include <fmt/format.h>

#include <functional>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/space.hpp"
#include "viewer/panels/solver_panel.hpp"
#include "viewer/state/lesson_parts.hpp"
#include "viewer/state/valves.hpp"
#include "viewer/state/walls.hpp"

namespace carom {
namespace {

/// For a lesson that has both the temperature and a piston.
void draw_holds(Session& session, Widgets& widgets, std::span<const std::string> controls) {
    const auto has = [&](const char* path) { return std::ranges::count(controls, path) > 0; };
    if (!has("box.temperature") || !Space(session.scene()).has_walls(0) ||
        !(has("box.pressure") || has("box.target_size")))
        return;
    struct Button {
        Held what;
        const char* name;
        const char* label;
        const char* help;
    };
    std::vector<Button> buttons{
        {Held::volume, "hold.volume",
         session.scene().physics.dimensions == 2 ? tr("Area") : tr("Volume"),
         tr("The piston stands still.")},
        {Held::temperature, "hold.temperature", tr("Temperature"),
         tr("The walls give and take heat. Otherwise they are insulated.")}};
    if (has("box.pressure")) {
        buttons.push_back({Held::pressure, "hold.pressure", tr("Pressure"),
                           tr("The piston gives way, or pushes in, to keep the pressure.")});
    }
    text(tr("Hold constant"), theme::dim);
    const auto count = static_cast<float>(buttons.size());
    float spare = count * equal_width(static_cast<int>(buttons.size()));
    for (const Button& button : buttons) spare -= ImGui::CalcTextSize(button.label).x;
    for (const Button& button : buttons) {
        if (&button != buttons.data()) ImGui::SameLine();
        const bool held = is_held(session, button.what);
        const bool can_let_go = button.what != Held::volume || has("box.pressure");
        if (widgets.choice(button.name, button.label, held,
                           ImGui::CalcTextSize(button.label).x + spare / count, button.help) &&
            (!held || can_let_go))
            hold(session, button.what, !held);
    }
}

void draw_valves(Session& session, Widgets& widgets, std::vector<std::string> controls,
                 const Scene& opened) {
    std::erase_if(controls, std::not_fn(is_valve));
    if (controls.empty()) return;
    KeyRows::label(tr("Spheres"));
    const float width = equal_width(static_cast<int>(controls.size()));
    for (const std::string& name : controls) {
        if (&name != controls.data()) ImGui::SameLine();
        const bool is_open = is_valve_open(session.scene(), name);
        if (widgets.choice(name, name == "pump" ? tr("Pump in") : tr("Vent"), is_open, width,
                           name == "pump" ? tr("Adds spheres until you click again.")
                                          : tr("Lets spheres out until you click again.")))
            is_open ? close_valve(session, name) : open_valve(session, name, opened);
    }
}

void draw_conditions(ControlRows& rows, const std::string& group) {
    const Scene& scene = rows.session.scene();
    if (!group.empty()) {
        rows.draw(group + ".temperature");
        rows.draw(group + ".mass");
    }
    rows.draw("physics.gravity");
    KeyRows(rows.widgets, rows.session.editor)
        .vector("", "physics.gravity", scene.physics.gravity, scene.physics.dimensions);
    rows.draw("physics.restitution");
    rows.draw("physics.friction");
    rows.draw_sides(false);
    if (Space(scene).wall_area() > 0) rows.draw_sides(true);
}

void draw_spheres(ControlRows& rows, const std::string& group) {
    if (group == "import") {
        rows.draw("import.radius_scale");
    } else {
        rows.draw(group + ".count");
        if (!rows.session.scene().imported) {
            KeyRows::label("");
            rows.widgets.checkbox(
                "keep_packing", tr("Resize the box too"), rows.session.editor.keep_packing,
                tr("The box grows and shrinks with the count, so that the spheres "
                   "stay as crowded as they are."));
        }
        rows.draw(group + ".radius");
        rows.draw(group + ".velocity");
    }
    rows.draw("box.packing");
}

void draw_box(Session& session, Widgets& widgets) {
    SceneEditor& editor = session.editor;
    KeyRows rows(widgets, editor);
    const Box box = session.scene().box;
    const int dimensions = session.scene().physics.dimensions;
    KeyRows::label(tr("Periodic"));
    const float width = equal_width(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) {
        const std::string name(1, "xyz"[axis]);
        if (axis > 0) ImGui::SameLine();
        if (widgets.choice("box.periodic." + name, name.c_str(), box.periodic[axis], width,
                           KeyRows::help("box.periodic"))) {
            glm::bvec3 periodic = box.periodic;
            periodic[axis] = !periodic[axis];
            editor.set("box.periodic", Codec<glm::bvec3>::encode(periodic));
        }
    }
    rows.complaint("box.periodic");

    KeyRows::label(tr("Dimensions"));
    const float half = equal_width(2);
    for (const int choice : {2, 3}) {
        if (choice == 3) ImGui::SameLine();
        if (widgets.choice(fmt::format("physics.dimensions.{}", choice), choice == 2 ? "2D" : "3D",
                           choice == dimensions, half, KeyRows::help("physics.dimensions")) &&
            choice != dimensions) {
            editor.set("physics.dimensions", Codec<int>::encode(choice));
        }
    }
    rows.complaint("physics.dimensions");

    // Nothing else is left to chance.
    if (session.scene().fills.empty() && session.scene().inlets.empty() && !box.temperature &&
        !session.scene().imported)
        return;
    KeyRows::label(tr("Seed"));
    const auto seed = static_cast<double>(session.scene().seed);
    if (const auto typed = rows.typed("seed", "seed", seed, half, true))
        editor.set("seed", {*typed});
    ImGui::SameLine();
    if (widgets.button("seed.next", tr("Next"), half, tr("Try another random start.")))
        editor.set("seed", {seed + 1});
    rows.complaint("seed");
}

}  // namespace

std::optional<ControlRows> ScenePanel::rows_for(Session& session, Widgets& widgets) {
    if (!session.can_edit()) return std::nullopt;
    if (!sliders_) sliders_ = std::make_unique<Sliders>(session);
    return ControlRows(session, widgets, *sliders_);
}

std::string ScenePanel::choose_group(const Scene& scene, Widgets& widgets) {
    std::vector<std::string> paths;
    std::vector<std::string> labels;
    if (scene.imported) {
        paths.emplace_back("import");
        labels.emplace_back(tr("Imported"));
    }
    for (std::size_t i = 0; i < scene.fills.size(); ++i) {
        paths.push_back(fmt::format("fill.{}", i));
        const std::string name = owner_name(KeyRef::at(paths.back() + ".count"), scene);
        labels.push_back(capitalized(name.empty() ? tr("Spheres") : name));
    }
    if (chosen_ >= paths.size()) chosen_ = 0;
    if (paths.size() > 1) {
        KeyRows::label(tr("Spheres of"));
        chosen_ = widgets
                      .pick("subject", labels, chosen_,
                            tr("Which spheres the count, radius, mass and temperature apply to."))
                      .value_or(chosen_);
    }
    return paths.empty() ? "" : paths[chosen_];
}

void ScenePanel::draw_lesson(Session& session, Widgets& widgets) {
    std::optional<ControlRows> rows = rows_for(session, widgets);
    if (!rows) return;
    const std::vector<std::string> controls = lesson_controls(session.scene());
    if (!controls.empty()) ImGui::Spacing();
    draw_valves(session, widgets, controls, sliders_->opened());
    rows->draw_all(controls);
    draw_holds(session, widgets, controls);
}

void ScenePanel::draw(Session& session, Widgets& widgets) {
    std::optional<ControlRows> rows = rows_for(session, widgets);
    if (!rows) return;
    section(tr("Conditions"), tr("apply at once"));
    const std::string group = choose_group(session.scene(), widgets);
    draw_conditions(*rows, group);
    if (!group.empty()) {
        section(tr("Spheres"), tr("restarts the scene"));
        draw_spheres(*rows, group);
    }
    if (widgets.fold("fold.box", tr("Box"), tr("restarts the scene"))) draw_box(session, widgets);
    materials_.draw(*rows);
    draw_walls_panel(*rows);
    draw_solver_panel(*rows);
}

}  // namespace carom
