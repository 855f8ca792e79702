#include "viewer/panels/control_rows.hpp"

#include "io/scene_reader.hpp"
#include "model/codec.hpp"
#include "viewer/state/lesson_parts.hpp"
#include "viewer/state/quantities.hpp"
#include "viewer/state/walls.hpp"

namespace carom {
namespace {

/// More materials than these are left to the Materials section.
constexpr std::size_t most_rows_for_a_law = 8;

bool is_switch(const KeyRef& key) {
    return key.key().shape == Codec<bool>::shape();
}

bool is_same_quantity(const Control& a, const Control& b) {
    return a.key.key().name == b.key.key().name && a.axis == b.axis && !is_switch(a.key);
}

}  // namespace

void ControlRows::draw_slider(const Control& control, const Slider& slider,
                              const std::string& label) {
    const std::string path = control.key.path();
    const Scene& scene = session.scene();
    const KeyRows::Extras extras{
        slider.whole, slider.goal,
        unit_label(dimension_of(control, scene.physics.dimensions), scene.view.units),
        control.path().substr(path.size()), !scene.view.units.empty()};
    KeyRows::label(label);
    if (const auto value = rows_.ask(path, slider.value, slider.scale, extras))
        sliders_.set(control, *value);
    if (!slider.idle_because.empty()) {
        wrapped_text(slider.idle_because, theme::dim);
        widgets.describe(control.path() + ".idle", {});
    }
}

void ControlRows::draw_switch(const KeyRef& key, const std::string& label) {
    const std::string path = key.path();
    const Value value = key.get(session.scene());
    // Only a material or a pair can leave one unset.
    bool is_on = value.as<bool>() ? *value.as<bool>() : law_at(key, session.scene()).stick;
    if (widgets.checkbox(rows_.unique(path), label.c_str(), is_on, KeyRows::help(path)))
        session.editor.set(path, {is_on});
}

/// Takes what `--set` would.
void ControlRows::draw_field(const KeyRef& key, const std::string& label) {
    const std::string path = key.path();
    const Value value = key.get(session.scene());
    const std::string shown = value.empty()             ? ""
                              : value.as<std::string>() ? *value.as<std::string>()
                                                        : value.text();
    KeyRows::label(label);
    const auto typed =
        widgets.field(rows_.unique(path), shown, equal_width(1), KeyRows::help(path));
    if (!typed) return;
    try {
        const Command command = command_for({path, *typed}, session.scene());
        session.editor.set(path, std::get<SetKey>(command).value);
    } catch (const Error& error) {
        session.editor.complain(path, error.what());
    }
}

void ControlRows::draw_sides(bool of_goal) {
    const std::string path = of_goal ? "box.target_size" : "box.size";
    Vec3 size = of_goal ? goal_of_walls(session) : session.frame()->snapshot.box.size;
    KeyRows::label(of_goal ? tr("Walls go to") : tr("Box size"));
    if (const auto part = rows_.ask_part(path, size, 0, session.scene().physics.dimensions)) {
        size[part->axis] = part->value;
        of_goal ? move_walls(session, size) : resize_box(session, part->axis, part->value);
    }
    rows_.complaint(path);
}

void ControlRows::draw_one(const Control& control, std::string label) {
    const KeyRef& key = control.key;
    const int dimensions = session.scene().physics.dimensions;
    if (label.empty()) label = control_label(control, dimensions);
    if (const std::optional<Slider> slider = sliders_.find(control)) {
        draw_slider(control, *slider, label);
    } else if (key.path() == "box.size") {
        return draw_sides(false);
    } else if (is_switch(key)) {
        draw_switch(key, label);
    } else if (is_vector(key)) {
        return rows_.vector(label, key.path(), vector_at(key, session.scene()),
                            key.key().name == "spin" ? 3 : dimensions);
    } else {
        draw_field(key, label);
    }
    rows_.complaint(key.path());
}

/// The same quantity of several things: it heads them, and each row has a thing's name.
void ControlRows::draw_alike(std::span<const Control> controls) {
    text(control_label(controls.front(), session.scene().physics.dimensions));
    for (const Control& control : controls.first(std::min(controls.size(), most_rows_for_a_law))) {
        const std::string owner = owner_name(control.key, session.scene());
        draw_one(control, capitalized(owner.empty() ? tr("all others") : owner));
    }
    if (controls.size() > most_rows_for_a_law)
        wrapped_text(tr("The others are under Materials."), theme::dim);
}

void ControlRows::draw(const std::string& path) {
    const std::optional<Control> control = find_control(path, session.scene());
    if (!control) return;
    const std::vector<Control> controls = controls_in_use(*control, session.scene());
    if (controls.size() == 1) return draw_one(controls.front());
    draw_alike(controls);
    ImGui::Spacing();
}

void ControlRows::draw_all(std::span<const std::string> paths) {
    std::vector<Control> controls;
    for (const std::string& path : paths) {
        if (const auto control = find_control(path, session.scene()))
            std::ranges::copy(controls_in_use(*control, session.scene()),
                              std::back_inserter(controls));
    }
    std::optional<std::string> heading = "";
    for (std::span<const Control> left = controls; !left.empty();) {
        const Control& first = left.front();
        const auto alike = static_cast<std::size_t>(
            std::ranges::find_if_not(left.subspan(1),
                                     [&](const Control& c) { return is_same_quantity(first, c); }) -
            left.begin());
        const std::string owner = owner_name(first.key, session.scene());
        if (alike > 1) {
            draw_alike(left.first(alike));
            heading.reset();
        } else {
            if (owner != heading && owner.empty()) ImGui::Separator();
            if (owner != heading && !owner.empty()) text(capitalized(owner));
            heading = owner;
            // Switches are small enough to share a line.
            const bool pairs_up =
                &first != controls.data() && is_switch(first.key) &&
                first.key.section().holds_view &&
                ImGui::GetItemRectMax().x < ImGui::GetWindowPos().x + right_edge() / 2;
            if (pairs_up) ImGui::SameLine(right_edge() / 2 + em(0.3F));
            draw_one(first);
        }
        left = left.subspan(alike);
    }
}

}  // namespace carom
