#include "viewer/panels/lesson_editor.hpp"

#include "model/codec.hpp"
#include "viewer/panels/readouts.hpp"
#include "viewer/state/lesson_parts.hpp"
#include "viewer/state/quantities.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

using Names = std::vector<std::string>;

/// The controls that a list offers. Any other key can be typed.
Names offered_controls(const Scene& scene) {
    constexpr std::size_t most_entries = 12;
    const std::array<std::pair<const char*, std::vector<const char*>>, 9> by_section{{
        {"physics", {"gravity", "restitution", "friction", "rolling_friction", "stick"}},
        {"box",
         {"temperature", "target_size", "pressure", "wall_speed", "packing", "shake.y",
          "shake_frequency"}},
        {"view", {"ruler", "arrows", "trails", "center_of_mass", "forces"}},
        {"fill", {"count", "temperature", "mass", "radius"}},
        {"import", {"temperature", "mass"}},
        {"inlet", {"rate", "temperature"}},
        {"material", {"restitution", "friction", "tangential_restitution"}},
        {"sphere", {"mass", "radius", "velocity.x", "velocity.y", "position.x", "position.y"}},
        {"obstacle", {"rotation", "spin.z", "belt.x"}},
    }};
    Names offered{"pump", "vent"};
    for (const auto& [name, keys] : by_section) {
        const Section& section = *find_section(name);
        for (std::size_t i = 0; i < std::min(section.entries(scene), most_entries); ++i) {
            for (const char* key : keys) offered.push_back(section.path(i) + '.' + key);
        }
    }
    return offered;
}

std::string control_title(const std::string& path, const Scene& scene) {
    if (is_valve(path)) return path == "pump" ? tr("Pump in") : tr("Vent");
    const std::optional<Control> control = find_control(path, scene);
    if (!control) return tr("{} (not in this scene)", path);
    const std::string label = control_label(*control, scene.physics.dimensions);
    const std::string owner = owner_name(control->key, scene);
    if (!owner.empty()) return capitalized(owner) + ": " + label;
    return control->key.section().name == "box" ? std::string(tr("Box")) + ": " + label : label;
}

/// Rows that can be moved up and removed, and a list to add from. Returns whether it changed.
template <class Title>
bool edit_list(Widgets& widgets, const std::string& id, Names& chosen, Names offered, Title title) {
    const Names before = chosen;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const auto place = chosen.begin() + static_cast<std::ptrdiff_t>(std::min(i, chosen.size()));
        if (widgets.icon(fmt::format("{}.remove.{}", id, i), Icon::close,
                         tr("Take it off the list.")))
            chosen.erase(place);
        ImGui::SameLine(0, em(0.15F));
        ImGui::BeginDisabled(i == 0);
        if (widgets.button(fmt::format("{}.up.{}", id, i), "↑", em(1.8F), tr("Move it up.")))
            std::swap(chosen[i - 1], chosen[i]);
        ImGui::EndDisabled();
        ImGui::SameLine();
        wrapped_text(title(before[i]));
    }
    Names titles{tr("Add…")};
    std::erase_if(offered, [&](const std::string& one) {
        return std::ranges::count(before, title(one), title) > 0;
    });
    std::ranges::transform(offered, std::back_inserter(titles), title);
    if (const std::size_t picked = widgets.pick(id + ".add", titles, 0, {}).value_or(0))
        chosen.push_back(offered[picked - 1]);
    return chosen != before;
}

void edit_controls(Session& session, Widgets& widgets) {
    const Scene& scene = session.scene();
    text(tr("Controls"));
    Names controls = scene.view.controls.value_or(lesson_controls(scene));
    bool changed = edit_list(widgets, "lesson.controls", controls, offered_controls(scene),
                             [&](const std::string& path) { return control_title(path, scene); });
    KeyRows::label(tr("Other key"));
    const auto typed = widgets.field("lesson.controls.key", "", equal_width(1),
                                     tr("Any key of the scene, such as sphere.0.spin.z."));
    if (typed && !trimmed(*typed).empty()) try {
            Names added{std::string(trimmed(*typed))};
            validate_lesson({.controls = added});
            controls.push_back(added.front());
            changed = true;
        } catch (const KeyError& error) {
            session.editor.complain("view.controls", error.what());
        }
    if (changed) session.editor.set("view.controls", Codec<Names>::encode(controls));
    KeyRows(widgets, session.editor).complaint("view.controls");
}

void edit_readouts(Session& session, Widgets& widgets) {
    text(tr("Readouts"));
    Names readouts = lesson_readouts(session.scene(), session.frame()->snapshot.spheres.size());
    if (edit_list(widgets, "lesson.readouts", readouts, {readout_keys.begin(), readout_keys.end()},
                  readout_label))
        session.editor.view().readouts = readouts;
}

void edit_units(UnitNames& units, Widgets& widgets) {
    text(tr("Units"));
    const std::array labels{tr("Length"), tr("Mass"), tr("Time")};
    for (std::size_t i = 0; i < unit_keys.size(); ++i) {
        const std::string key(unit_keys[i]);
        KeyRows::label(labels[i]);
        const auto typed =
            widgets.field("lesson.units." + key, units.contains(key) ? units[key] : "",
                          equal_width(1), tr("A label such as m, kg or s. No number changes."));
        if (typed) units[key] = trimmed(*typed);
        if (typed && units[key].empty()) units.erase(key);
    }
}

}  // namespace

void draw_lesson_editor(Session& session, Widgets& widgets) {
    if (!session.can_edit() || !widgets.fold("fold.lesson", tr("Edit the lesson"), "")) return;
    const Scene& scene = session.scene();
    KeyRows::label(tr("Title"), 4);
    if (const auto title = widgets.field("lesson.title", tr_scene(scene.title), equal_width(1),
                                         KeyRows::help("title")))
        session.editor.set("title", {*title});
    text(tr("Description"), theme::dim);
    if (const auto description = widgets.text_area(
            "lesson.description", tr_scene(scene.description), 7, KeyRows::help("description")))
        session.editor.set("description", {*description});
    edit_controls(session, widgets);
    edit_readouts(session, widgets);
    edit_units(session.editor.view().units, widgets);
}

}  // namespace carom
