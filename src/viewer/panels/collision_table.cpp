#include "viewer/panels/collision_table.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/totals.hpp"
#include "overlay/collision_figure.hpp"
#include "viewer/close_up.hpp"

namespace carom {
namespace {

constexpr float table_card_width = 17.5F;
/// Numbers this far below their scale are rounding, and show as 0.
constexpr double rounding = 1e-12;

std::string title_of(const Collision& collision) {
    const std::int64_t id = collision.before.front().id;
    if (collision.with == Partner::Kind::sphere)
        return tr("Spheres {} and {} collide", id, collision.before.back().id);
    return collision.with == Partner::Kind::wall ? tr("Sphere {} hits a wall", id)
                                                 : tr("Sphere {} hits an obstacle", id);
}

void two_columns(std::string_view label, const std::string& before, const std::string& after,
                 ImU32 label_color, ImU32 color) {
    const float right = right_edge();
    text(label, label_color);
    right_aligned(before, right - em(4.4F), color);
    right_aligned(after, right, color);
}

void row(std::string_view label, ImU32 color, double before, double after, double scale) {
    const auto shown = [&](double x) {
        return number_text(std::abs(x) < rounding * scale ? 0 : x);
    };
    two_columns(label, shown(before), shown(after), color, theme::text);
}

void draw_velocities(const Collision& collision, std::size_t which) {
    const Particle& sphere = collision.before[which];
    const double speed = top_speed_of(collision);
    const Vec3 from = in_collision_axes(sphere.velocity, collision);
    const Vec3 to = in_collision_axes(collision.after[which].velocity, collision);
    text(tr("Velocity of {}, whose mass is {}", sphere.id, number_text(sphere.mass)), theme::dim);
    row(tr("   normal"), normal_color(), from.x, to.x, speed);
    row(tr("   tangential"), tangential_color(), from.y, to.y, speed);
    if (std::max(std::abs(from.z), std::abs(to.z)) > rounding * speed)
        row(tr("   across both"), tangential_color(), from.z, to.z, speed);
    row(tr("   speed"), theme::dim, length(from), length(to), speed);
}

void draw_totals(const Collision& collision, int dimensions, bool has_shares) {
    const auto& [before, after] = std::tie(collision.before, collision.after);
    const Vec3 from = total_momentum(before);
    const Vec3 to = total_momentum(after);
    const double scale = top_speed_of(collision) * total_mass(before);
    for (int axis = 0; axis < dimensions; ++axis) {
        const auto moves = [&](const Particle& sphere) {
            return std::abs(sphere.velocity[axis]) > rounding * top_speed_of(collision);
        };
        if (std::ranges::none_of(before, moves) && std::ranges::none_of(after, moves)) continue;
        row(tr("Momentum {}", "xyz"[axis]), theme::dim, from[axis], to[axis], scale);
        for (std::size_t i = 0; has_shares && i < before.size(); ++i) {
            row("   " + tr("of sphere {}", before[i].id), theme::dim,
                before[i].mass * before[i].velocity[axis], after[i].mass * after[i].velocity[axis],
                scale);
        }
    }
    const double energy = kinetic_energy(before);
    const double spin_before = energy - translational_energy(before);
    const double spin_after = kinetic_energy(after) - translational_energy(after);
    row(tr("Kinetic energy"), theme::dim, energy, kinetic_energy(after), energy);
    if (std::max(spin_before, spin_after) > rounding * energy)
        row(tr("   of it in spin"), theme::dim, spin_before, spin_after, energy);
}

/// A wall may be moving or thermal, so these are for two spheres.
void draw_outcome(const Collision& collision) {
    if (collision.before.size() < 2) return;
    const double closing = dot(relative_velocity(collision.before), collision.normal);
    const double parting = -dot(relative_velocity(collision.after), collision.normal);
    if (closing > 0) {
        two_columns(tr("Restitution"), "",
                    number_text(parting > rounding * closing ? parting / closing : 0), theme::dim,
                    theme::text);
    }
    const auto angle = [&](const std::vector<Particle>& pair) -> std::string {
        const Vec3 a = pair[0].velocity;
        const Vec3 b = pair[1].velocity;
        if (std::min(length(a), length(b)) <= rounding * top_speed_of(collision)) return "–";
        return localized(
            fmt::format("{:.1f}°", glm::degrees(std::atan2(length(cross(a, b)), dot(a, b)))));
    };
    two_columns(tr("Angle of paths"), angle(collision.before), angle(collision.after), theme::dim,
                theme::text);
}

}  // namespace

void draw_collision_table(Session& session, Widgets& widgets, const Collision& collision) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
    heading(title_of(collision));
    two_columns(tr("At time {}", number_text(collision.time, 5)), tr("before"), tr("after"),
                theme::dim, theme::dim);
    ImGui::Separator();
    for (std::size_t i = 0; i < collision.before.size(); ++i) draw_velocities(collision, i);
    ImGui::Separator();
    // Among a few balls, each one's momentum is the lesson.
    const Snapshot& now = session.frame()->snapshot;
    draw_totals(collision, now.physics.dimensions,
                collision.before.size() > 1 && now.spheres.size() <= few_spheres);
    draw_outcome(collision);
    if (collision.is_held_elastic) text(tr("Elastic: too soon after the last."), theme::warning);
    ImGui::Spacing();
    if (widgets.button(
            "collision.closer", tr("Look closer"), equal_width(1),
            tr("Face the plane of the collision, and zoom in. 0 goes back to the default view."))) {
        look_closer(session, collision);
    }
    ImGui::Spacing();
    ImGui::PopStyleVar();
}

void draw_collision_card(Session& session, Widgets& widgets, const Collision& collision) {
    begin_card("collision", session.viewport(), {0, 0}, em(table_card_width), true);
    draw_collision_table(session, widgets, collision);
    ImGui::End();
}

}  // namespace carom
