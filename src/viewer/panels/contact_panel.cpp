#include "viewer/panels/contact_panel.hpp"

#include <fmt/core.h>

#include "model/codec.hpp"
#include "model/materials.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

/// A row that chooses what the key at `path` is made of.
void assign_material(Session& session, Widgets& widgets, std::string_view label,
                     const std::string& path, const std::string& none) {
    const std::vector<std::string> names = material_names(session.scene().materials, none);
    const auto name = Codec<std::string>::decode(KeyRef::at(path).get(session.scene()));
    KeyRows::label(label);
    if (const auto picked =
            widgets.pick(path, names, material_number(session.scene().materials, name, path),
                         KeyRows::help(path))) {
        session.editor.set(path, *picked == 0 ? Value{} : Value{names[*picked]});
    }
    KeyRows(widgets, session.editor).complaint(path);
}

/// A row of buttons, one for each word of an enumeration.
template <class Enum>
void choose(Session& session, Widgets& widgets, std::string_view label, const std::string& path,
            Enum present) {
    KeyRows::label(label);
    const float width = equal_width(words_for<Enum>.size());
    for (std::size_t i = 0; i < words_for<Enum>.size(); ++i) {
        const std::string word(words_for<Enum>[i]);
        if (i > 0) ImGui::SameLine();
        if (widgets.choice(fmt::format("{}.{}", path, word), word.c_str(),
                           static_cast<Enum>(i) == present, width, KeyRows::help(path))) {
            session.editor.set(path, {word});
        }
    }
    KeyRows(widgets, session.editor).complaint(path);
}

void add_material(Session& session) {
    const std::vector<std::string> names = material_names(session.scene().materials, "");
    std::size_t number = names.size();
    while (std::ranges::count(names, fmt::format("material {}", number)) > 0) ++number;
    session.editor.set(fmt::format("material.{}.name", names.size() - 1),
                       {fmt::format("material {}", number)});
}

void draw_walls(Session& session, Widgets& widgets) {
    KeyRows rows(widgets, session.editor);
    const Box box = session.scene().box;
    const double side = largest_part(box.size);
    rows.number("Wall speed", "box.wall_speed", box.wall_speed,
                {0, side * 0.5 / session.scene().view.speed});
    KeyRows::label("");
    bool thermal = box.temperature.has_value();
    const double now = session.frame() ? session.frame()->measurements.temperature.value_or(0) : 0;
    if (widgets.checkbox("thermal", "Thermal walls", thermal, KeyRows::help("box.temperature"))) {
        session.editor.set("box.temperature", thermal ? Value{now > 0 ? now : 1.0} : Value{});
    }
    if (box.temperature) {
        KeyRows::label("Temperature");
        if (const auto typed = rows.typed("box.temperature", "box.temperature", *box.temperature,
                                          equal_width(1), false)) {
            session.editor.set("box.temperature", {*typed});
        }
    }
    rows.complaint("box.temperature");
}

void draw_solver(Session& session, Widgets& widgets) {
    const Physics physics = session.scene().physics;
    choose(session, widgets, "Solver", "physics.solver", physics.solver);
    KeyRows(widgets, session.editor)
        .integer("Substeps", "physics.substeps", physics.substeps, {1, 64});
    if (const auto& frame = session.frame()) {
        wrapped_text(
            fmt::format("Now {}, because {}.", frame->measurements.solver, frame->solver_reason),
            theme::dim);
    }
}

}  // namespace

void ContactPanel::draw_materials(Session& session, Widgets& widgets) {
    const std::vector<std::string> names = material_names(session.scene().materials, "default");
    material_ = std::min(material_, names.size() - 1);
    KeyRows::label("Edit");
    material_ =
        widgets.pick("material", names, material_, "The material that the values below belong to.")
            .value_or(material_);

    KeyRows rows(widgets, session.editor);
    const auto row = [&](std::string_view label, const std::string& key, SliderScale scale) {
        const std::string path =
            material_ == 0 ? "physics." + key : fmt::format("material.{}.{}", material_ - 1, key);
        std::vector<double> value = KeyRef::at(path).get(session.scene()).numbers();
        if (value.empty()) value = KeyRef::at("physics." + key).get(session.scene()).numbers();
        rows.number(label, path, value.front(), scale);
    };
    // The default material's restitution and friction are among the conditions above.
    if (material_ > 0) row("Restitution", "restitution", {0, 1, true});
    row("Falloff", "restitution_falloff", {0, 2});
    if (material_ > 0) row("Friction", "friction", {0, 1, true});
    row("Rolling", "rolling_friction", {0, 0.5});

    KeyRows::label("");
    if (widgets.button("material.add", "New material", equal_width(1),
                       "Adds one that starts like the default.")) {
        add_material(session);
        material_ = names.size();
    }
    if (names.size() == 1) return;
    const std::size_t fills = session.scene().fills.size();
    for (std::size_t i = 0; i < fills; ++i) {
        assign_material(session, widgets, fills == 1 ? "Spheres" : fmt::format("Fill {}", i),
                        fmt::format("fill.{}.material", i), "default");
    }
    assign_material(session, widgets, "Walls", "box.material", "as the sphere");
}

void ContactPanel::draw(Session& session, Widgets& widgets) {
    if (widgets.fold("fold.materials", "Materials", "apply at once"))
        draw_materials(session, widgets);
    if (widgets.fold("fold.walls", "Walls", "apply at once")) draw_walls(session, widgets);
    if (widgets.fold("fold.solver", "Solver",
                     session.frame() ? session.frame()->measurements.solver : ""))
        draw_solver(session, widgets);
}

}  // namespace carom
