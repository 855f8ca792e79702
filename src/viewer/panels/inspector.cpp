#include "viewer/panels/inspector.hpp"

#include "base/translation.hpp"
#include "model/totals.hpp"
#include "viewer/panels/inspector_rows.hpp"
#include "viewer/panels/object_inspector.hpp"
#include "viewer/state/edits.hpp"
#include "viewer/state/names.hpp"

namespace carom {
namespace {

// In heights of the font.
constexpr float usual_inspector_height = 16;
constexpr float folded_inspector_height = 4;

/// Of a file's own columns.
constexpr std::size_t most_columns = 8;

/// Returns whether the button that folds and unfolds was pressed.
bool draw_header(const std::string& title, bool is_folded, Session& session, Widgets& widgets) {
    // The buttons line up from the right.
    float left = right_edge() - em(1.8F);
    const float close_at = left;
    const float fold_width = em(1.5F);
    const float fold_at = left -= fold_width;
    const auto make_room = [&](const char* label) {
        const float width = ImGui::CalcTextSize(label).x + em(1);
        ImGui::SameLine(left -= width + em(0.1F));
        return width;
    };
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    if (session.can_edit() && !session.selection.index_in("box") &&
        widgets.button("inspector.delete", tr("Delete"), make_room(tr("Delete")),
                       tr("Take it out. (Delete)"))) {
        delete_selected(session);
    }
    if (session.selection.sphere() &&
        widgets.choice("inspector.follow", tr("Follow"), session.selection.is_following(),
                       make_room(tr("Follow")),
                       tr("Orbit around it as it moves. (double click)"))) {
        session.selection.is_following() ? session.selection.stop_following()
                                         : session.selection.follow();
    }
    ImGui::SameLine(fold_at);
    const bool pressed =
        widgets.button("inspector.fold", is_folded ? "↓" : "↑", fold_width,
                       is_folded ? tr("Show its values.") : tr("Fold its values away."));
    ImGui::SameLine(close_at);
    if (widgets.icon("inspector.close", Icon::close, tr("Select nothing. (Escape)")))
        session.selection.clear();
    ImGui::PopStyleColor();
    return pressed;
}

void inspect_sphere(const Particle& sphere, Session& session, Widgets& widgets) {
    InspectorRows rows(session, widgets);
    const Snapshot& now = session.frame()->snapshot;
    Particle shown = sphere;
    SphereUpdate update{.id = sphere.id};
    if (rows.vector(tr("Position"), "sphere.position", shown.position))
        update.position = shown.position;
    if (rows.vector(tr("Velocity"), "sphere.velocity", shown.velocity))
        update.velocity = shown.velocity;
    if (rows.spin("sphere.spin", shown.spin)) update.spin = shown.spin;
    if (rows.number(tr("Radius"), "sphere.radius", shown.radius)) update.radius = shown.radius;
    if (rows.number(tr("Mass"), "sphere.mass", shown.mass)) update.mass = shown.mass;
    if (rows.material("sphere.material", shown.material, tr("default")))
        update.material = shown.material;
    if (rows.changed()) update_sphere(session, update);
    InspectorRows::fact(tr("Speed"),
                        tr("{}  ·  kinetic energy {}", number_text(length(sphere.velocity)),
                           number_text(kinetic_energy({&sphere, 1}))));
    if (session.plays_a_file()) InspectorRows::fact(tr("Type"), std::to_string(sphere.type));
    const auto place = static_cast<std::size_t>(&sphere - now.spheres.data());
    for (std::size_t i = 0; now.columns && i < std::min(now.columns->size(), most_columns); ++i) {
        const Column& column = (*now.columns)[i];
        if (place < column.values.size())
            InspectorRows::fact(column.name, number_text(column.values[place], 6));
    }
}

}  // namespace

bool Inspector::is_folded(const Viewport& scene) const {
    const double area = em(inspector_width) * em(usual_inspector_height);
    return folded_by_user_.value_or(area > scene.size.x * scene.size.y / 2);
}

Viewport Inspector::area(const Viewport& scene) const {
    const Vec2 size{em(inspector_width + 0.8F),
                    em(is_folded(scene) ? folded_inspector_height : usual_inspector_height)};
    return {scene.corner + Vec2{scene.size.x - size.x, 0}, size};
}

void Inspector::draw(Session& session, Widgets& widgets) {
    if (session.selection.empty()) return;
    const bool folded = is_folded(session.viewport());
    begin_card("inspector", session.viewport(), {1, 0}, em(inspector_width), true);
    const Particle* sphere = session.selection.sphere();
    const std::optional<SceneEntry> entry = session.selection.entry();
    const std::string title =
        sphere ? tr("Sphere {}", sphere->id) : kind_label(session.scene(), *entry);
    if (draw_header(title, folded, session, widgets)) folded_by_user_ = !folded;
    if (!folded && !session.selection.empty()) {
        // A file's values cannot be changed, but they are there to be read.
        ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, 0.9F);
        ImGui::BeginDisabled(session.plays_a_file());
        if (sphere) {
            inspect_sphere(*sphere, session, widgets);
        } else {
            inspect_object(*entry, session, widgets);
        }
        ImGui::EndDisabled();
        ImGui::PopStyleVar();
    }
    ImGui::End();
}

}  // namespace carom
