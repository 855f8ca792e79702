#include "viewer/panels/inspector.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/materials.hpp"
#include "model/totals.hpp"
#include "viewer/panels/object_list.hpp"
#include "viewer/state/edits.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

constexpr float label_width = 5.2F;
/// Of a file's own columns.
constexpr std::size_t most_columns = 8;

/// Rows whose help and limits are those of a scene key, though they set no key themselves.
class Rows {
public:
    Rows(Session& session, Widgets& widgets)
        : session_(session), widgets_(widgets), rows_(widgets, session.editor) {}

    std::optional<KeyRows::Part> vector(std::string_view label, const std::string& path, Vec3 shown,
                                        int first, int end, const std::string& tag = {}) {
        KeyRows::label(label, label_width);
        const auto part = rows_.ask_part(path, shown, first, end, tag);
        return part && is_allowed(path, part->value) ? part : std::nullopt;
    }

    /// Changes `value`, and returns whether it did.
    bool change(std::string_view label, const std::string& path, Vec3& value,
                const std::string& tag = {}) {
        const auto part = vector(label, path, value, 0, session_.scene().physics.dimensions, tag);
        if (part) value[part->axis] = part->value;
        return part.has_value();
    }

    std::optional<double> number(std::string_view label, const std::string& path, double shown) {
        KeyRows::label(label, label_width);
        const auto typed = rows_.typed(path, path, shown, equal_width(1), false);
        return typed && is_allowed(path, *typed) ? typed : std::nullopt;
    }

    /// Gives its number, which is 0 for `none`.
    std::optional<int> material(const std::string& path, int shown, const std::string& none) {
        const std::vector<std::string> names = material_names(materials(), none);
        if (names.size() == 1 && path != "sphere.material") return std::nullopt;
        KeyRows::label(tr("Material"), label_width);
        return widgets_.pick(path, names, std::min<std::size_t>(shown, names.size() - 1),
                             KeyRows::help(path));
    }

    bool change(const std::string& path, std::optional<std::string>& name,
                const std::string& none) {
        const auto found = std::ranges::find(materials(), name.value_or(""), &Material::name);
        const auto shown = found == materials().end() ? 0 : found - materials().begin() + 1;
        const std::optional<int> picked = material(path, static_cast<int>(shown), none);
        if (!picked) return false;
        name = *picked == 0 ? std::nullopt : std::optional(materials()[*picked - 1].name);
        return true;
    }

    static void fact(std::string_view label, const std::string& value) {
        text(label.substr(0, 24), theme::dim);
        ImGui::SameLine(std::max(em(label_width), ImGui::GetItemRectSize().x + em(1.5F)));
        text(value);
    }

private:
    [[nodiscard]] const std::vector<Material>& materials() const {
        return session_.frame()->snapshot.materials;
    }

    bool is_allowed(const std::string& path, double number) try {
        KeyRef::at(path).check_range({number});
        return true;
    } catch (const KeyError& error) {
        session_.notify(error.what(), true);
        return false;
    }

    Session& session_;
    Widgets& widgets_;
    KeyRows rows_;
};

void draw_header(const std::string& title, Session& session, Widgets& widgets) {
    const float right = right_edge();
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    if (session.selection.sphere()) {
        ImGui::SameLine(right - em(9.4F));
        if (widgets.choice("inspector.follow", tr("Follow"), session.selection.is_following(),
                           em(3.7F), tr("Orbit around it as it moves. (double click)"))) {
            session.selection.is_following() ? session.selection.stop_following()
                                             : session.selection.follow();
        }
    }
    if (session.can_edit()) {
        ImGui::SameLine(right - em(5.6F));
        if (widgets.button("inspector.delete", tr("Delete"), em(3.7F), tr("Take it out. (Delete)")))
            delete_selected(session);
    }
    ImGui::SameLine(right - em(1.8F));
    if (widgets.icon("inspector.close", Icon::close, tr("Select nothing. (Escape)")))
        session.selection.clear();
    ImGui::PopStyleColor();
}

void draw_sphere(const Particle& sphere, Session& session, Widgets& widgets) {
    Rows rows(session, widgets);
    const Snapshot& now = session.frame()->snapshot;
    const int dimensions = now.physics.dimensions;
    const auto vector = [&](const char* label, const char* path, Vec3 value, int first, int end) {
        const auto part = rows.vector(label, path, value, first, end);
        if (part) value[part->axis] = part->value;
        return part ? std::optional(value) : std::nullopt;
    };
    const SphereUpdate update{
        .id = sphere.id,
        .position = vector(tr("Position"), "sphere.position", sphere.position, 0, dimensions),
        .velocity = vector(tr("Velocity"), "sphere.velocity", sphere.velocity, 0, dimensions),
        .spin = vector(tr("Spin"), "sphere.spin", sphere.spin, dimensions == 2 ? 2 : 0, 3),
        .radius = rows.number(tr("Radius"), "sphere.radius", sphere.radius),
        .mass = rows.number(tr("Mass"), "sphere.mass", sphere.mass),
        .material = rows.material("sphere.material", sphere.material, tr("default"))};
    if (update != SphereUpdate{sphere.id}) update_sphere(session, update);
    Rows::fact(tr("Speed"), tr("{}  ·  kinetic energy {}", number_text(length(sphere.velocity)),
                               number_text(kinetic_energy({&sphere, 1}))));
    if (session.plays_a_file()) Rows::fact(tr("Type"), std::to_string(sphere.type));
    const auto place = static_cast<std::size_t>(&sphere - now.spheres.data());
    for (std::size_t i = 0; now.columns && i < std::min(now.columns->size(), most_columns); ++i) {
        const Column& column = (*now.columns)[i];
        if (place < column.values.size())
            Rows::fact(column.name, number_text(column.values[place], 6));
    }
}

bool change_rotation(Turn& turn, int dimensions, Rows& rows) {
    const auto degrees = rows.number(tr("Degrees"), "obstacle.rotation", turn.degrees);
    turn.degrees = degrees.value_or(turn.degrees);
    return (dimensions == 3 && rows.change(tr("About"), "obstacle.rotation", turn.axis)) || degrees;
}

void draw_obstacle(std::size_t place, Session& session, Widgets& widgets) {
    Rows rows(session, widgets);
    Obstacle obstacle = obstacle_at(session, place);
    Obstacle about_middle = centered(obstacle);
    const int dimensions = session.scene().physics.dimensions;
    KeyRows::label(tr("Name"), label_width);
    if (const auto name = widgets.field("obstacle.name", obstacle.name.value_or(""), equal_width(1),
                                        KeyRows::help("obstacle.name"))) {
        session.editor.set(fmt::format("obstacle.{}.name", place),
                           name->empty() ? Value{} : Value{*name});
    }
    bool changed = rows.change(tr("Centre"), "obstacle.center", *about_middle.center);
    if (obstacle.shape != ObstacleShape::sphere)
        changed |= change_rotation(about_middle.rotation, dimensions, rows);
    if (changed) obstacle = about_middle;
    if (obstacle.size) changed |= rows.change(tr("Size"), "obstacle.size", *obstacle.size);
    if (obstacle.radius) {
        const auto radius = rows.number(tr("Radius"), "obstacle.radius", *obstacle.radius);
        obstacle.radius = radius.value_or(*obstacle.radius);
        changed |= radius.has_value();
    }
    changed |= rows.change("obstacle.material", obstacle.material, tr("as the sphere"));
    if (const std::optional<Vec3> load = session.frame()->load_on(place)) {
        Rows::fact(tr("Load"), tr("({}, {}, {})", number_text(load->x, 3), number_text(load->y, 3),
                                  number_text(load->z, 3)));
    }
    if (changed) set_obstacle(session, place, obstacle);
}

void draw_sensor(std::size_t place, Session& session, Widgets& widgets) {
    Rows rows(session, widgets);
    Sensor sensor = sensor_at(session, place);
    KeyRows::label(tr("Name"), label_width);
    const auto name =
        widgets.field("sensor.name", sensor.name, equal_width(1), KeyRows::help("sensor.name"));
    sensor.name = name.value_or(sensor.name);
    bool changed = name.has_value();
    changed |= rows.change(tr("From"), "sensor.region", sensor.region.low, ".low");
    changed |= rows.change(tr("To"), "sensor.region", sensor.region.high, ".high");
    KeyRows::label(tr("Counts"), label_width);
    if (const auto by =
            widgets.pick("sensor.by", {tr("any overlap"), tr("the centre")},
                         static_cast<std::size_t>(sensor.by), KeyRows::help("sensor.by"))) {
        sensor.by = static_cast<Sensing>(*by);
        changed = true;
    }
    changed |= rows.change("sensor.material", sensor.material, tr("any"));
    if (const auto& counts = session.frame()->measurements.sensors; place < counts.size()) {
        Rows::fact(tr("Inside"), tr("{}  ·  {} entered", with_commas(counts[place].inside),
                                    with_commas(counts[place].entered)));
    }
    if (changed) set_sensor(session, place, sensor);
}

}  // namespace

void draw_inspector(Session& session, Widgets& widgets, float drop) {
    if (session.selection.empty()) return;
    begin_card("inspector", session.viewport(), {1, 0}, em(inspector_width), true, drop);
    const Particle* sphere = session.selection.sphere();
    const auto obstacle = session.selection.index_in("obstacle");
    const std::size_t sensor = session.selection.index_in("sensor").value_or(0);
    const std::string title =
        sphere     ? tr("Sphere {}", sphere->id)
        : obstacle ? obstacle_name({.shape = session.scene().obstacles[*obstacle].shape}, *obstacle)
                   : tr("Sensor {}", sensor);
    draw_header(title, session, widgets);
    if (!session.selection.empty()) {
        // A file's values cannot be changed, but they are there to be read.
        ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, 0.9F);
        ImGui::BeginDisabled(session.plays_a_file());
        if (sphere) {
            draw_sphere(*sphere, session, widgets);
        } else if (obstacle) {
            draw_obstacle(*obstacle, session, widgets);
        } else {
            draw_sensor(sensor, session, widgets);
        }
        ImGui::EndDisabled();
        ImGui::PopStyleVar();
    }
    ImGui::End();
}

}  // namespace carom
