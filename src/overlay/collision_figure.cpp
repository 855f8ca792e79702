#include "overlay/collision_figure.hpp"

#include "base/translation.hpp"
#include "overlay/pane_painter.hpp"

namespace carom {
namespace {

/// Across a periodic side, of the copy that touches.
Vec3 center_of(const Collision& collision, std::size_t which) {
    const double radius = collision.before[which].radius;
    return contact_of(collision) + collision.normal * (which == 0 ? -radius : radius);
}

bool is_head_on(const Collision& collision) {
    const auto runs_along_normal = [&](const Particle& sphere) {
        return std::abs(dot(sphere.velocity, collision.normal)) > 0.9 * top_speed_of(collision);
    };
    return std::ranges::any_of(collision.before, runs_along_normal) ||
           std::ranges::any_of(collision.after, runs_along_normal);
}

/// An arrow from `tail`, as the diagonal of its two parts.
void draw_velocity(const PanePainter& painter, Vec3 tail, Vec3 arrow, Vec3 normal, ImU32 color,
                   double opacity) {
    const auto [along, across] = parts_of(arrow, normal);
    const Vec3 tip = tail + arrow;
    painter.dashes(tail + along * normal, tip, theme::faded(tangential_color(), opacity), 0.06F);
    painter.dashes(tail + across, tip, theme::faded(normal_color(), opacity), 0.06F);
    painter.arrow(tail, tail + along * normal, theme::faded(normal_color(), opacity), 0.1F);
    painter.arrow(tail, tail + across, theme::faded(tangential_color(), opacity), 0.1F);
    painter.arrow(tail, tip, color, 0.17F);
}

}  // namespace

void draw_collision_figure(const Collision& collision, std::size_t spheres, const Pane& pane) {
    const Vec3 contact = contact_of(collision);
    const Vec3 normal = collision.normal;
    const double top_speed = top_speed_of(collision);
    const bool is_crowded = spheres > few_spheres;
    if (!pane.project(contact)) return;
    PanePainter painter(pane);
    if (is_crowded) painter.veil();
    const double reach = pane.pixel_length_at(contact) *
                         std::min<double>(em(12), 0.3 * std::min(pane.size.x, pane.size.y));
    const double scale = top_speed > 0 ? reach / top_speed : 0;
    for (std::size_t i = 0; i < collision.before.size(); ++i) {
        const double radius = collision.before[i].radius;
        if (is_crowded) painter.disc(center_of(collision, i), radius, theme::selected);
        painter.ring(center_of(collision, i), radius, theme::arc);
    }
    const Vec3 line = normal * (1.2 * reach + collision.before.back().radius);
    painter.dashes(contact - line, contact + line, normal_color(), 0.1F);
    // In a head-on impact an arrow's label takes this place.
    if (!is_head_on(collision))
        painter.label(contact, contact + line, tr("normal"), normal_color());
    for (std::size_t i = 0; i < collision.before.size(); ++i) {
        const Particle& sphere = collision.before[i];
        const Vec3 center = center_of(collision, i);
        const Vec3 in = sphere.velocity * scale;
        const Vec3 out = collision.after[i].velocity * scale;
        draw_velocity(painter, center - in, in, normal, theme::dim, 0.65);
        draw_velocity(painter, center, out, normal, theme::arc, 1);
        if (length(in) > reach / 20)
            painter.label(center, center - in, tr("{} before", sphere.id), theme::dim);
        if (length(out) > reach / 20)
            painter.label(center, center + out, tr("{} after", sphere.id), theme::text);
    }
}

}  // namespace carom
