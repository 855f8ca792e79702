#include "viewer/collision_view.hpp"

#include <fmt/core.h>

#include <glm/gtc/quaternion.hpp>

#include "viewer/inspector.hpp"
#include "viewer/scene_view.hpp"
#include "viewer/sketch.hpp"

namespace carom {
namespace {

struct Parts {
    double normal;
    Vec3 tangential;
};

Parts parts_of(Vec3 velocity, Vec3 normal) {
    const double along = dot(velocity, normal);
    return {along, velocity - along * normal};
}

Vec3 contact_of(const Collision& collision) {
    const Particle& first = collision.before.front();
    return first.position + collision.normal * first.radius;
}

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
void draw_velocity(const Sketch& sketch, Vec3 tail, Vec3 arrow, Vec3 normal, ImU32 color,
                   double opacity) {
    const auto [along, across] = parts_of(arrow, normal);
    const Vec3 tip = tail + arrow;
    sketch.dashes(tail + along * normal, tip, theme::faded(tangential_color(), opacity), 0.06F);
    sketch.dashes(tail + across, tip, theme::faded(normal_color(), opacity), 0.06F);
    sketch.arrow(tail, tail + along * normal, theme::faded(normal_color(), opacity), 0.1F);
    sketch.arrow(tail, tail + across, theme::faded(tangential_color(), opacity), 0.1F);
    sketch.arrow(tail, tip, color, 0.17F);
}

/// The direction, nearest to the eye's, from which the normal and the sliding are seen in full.
Vec3 clearest_side(const Collision& collision, const Mat3& to_world) {
    const Vec3 normal = collision.normal;
    const Vec3 motion = relative_velocity(collision.before);
    Vec3 side = cross(normal, motion);
    if (length(side) <= 1e-3 * length(motion)) side = parts_of(to_world[2], normal).tangential;
    if (length(side) < 1e-3 * std::min(1.0, length(motion)) || side == Vec3{0}) side = to_world[0];
    return normalize(dot(side, to_world[2]) < 0 ? -side : side);
}

}  // namespace

void look_closer(Session& session, const Collision& collision) {
    const Mat3 to_world = transpose(session.camera.lens().rotation);
    const Quat swing(clearest_side(collision, to_world), to_world[2]);
    const double radius = std::max(collision.before.front().radius, collision.before.back().radius);
    session.stop_following();
    const Quat orientation = session.camera.arcball().orientation() * swing;
    // The pane then spans twelve radii, and the figure stands clear of the inspector.
    const Vec2 size = session.viewport().size;
    const double side = std::max(1.0, std::min(size.x, size.y));
    const double covered = session.has_selection() ? em(inspector_width) + 0.4 * side : 0;
    const double aside = std::clamp(covered - size.x / 2, 0.0, size.x / 4) * 12 * radius / side;
    const Vec3 target = contact_of(collision) + conjugate(orientation) * Vec3{aside, 0, 0};
    session.camera.glide_to(orientation, target, 6 * radius / Lens::spread);
    session.close_up = {contact_of(collision), target};
}

void keep_close_up(Session& session, const Collision& collision) {
    if (!session.close_up || session.close_up->contact == contact_of(collision)) return;
    View view;
    session.camera.store(view);
    if (view.target == session.close_up->target) {
        look_closer(session, collision);
    } else {
        session.close_up.reset();
    }
}

void draw_collision_figure(const Session& session, const Collision& collision) {
    const Vec3 contact = contact_of(collision);
    const Vec3 normal = collision.normal;
    const double top_speed = top_speed_of(collision);
    const bool is_crowded = session.frame()->snapshot.spheres.size() > few_spheres;
    for (const Pane& pane : panes_of(session)) {
        if (!pane.project(contact)) continue;
        Sketch sketch(pane);
        if (is_crowded) sketch.veil();
        const double reach = pane.pixel_length_at(contact) *
                             std::min<double>(em(12), 0.3 * std::min(pane.size.x, pane.size.y));
        const double scale = top_speed > 0 ? reach / top_speed : 0;
        for (std::size_t i = 0; i < collision.before.size(); ++i) {
            const double radius = collision.before[i].radius;
            if (is_crowded) sketch.disc(center_of(collision, i), radius, theme::selected);
            sketch.ring(center_of(collision, i), radius, theme::arc);
        }
        const Vec3 line = normal * (1.2 * reach + collision.before.back().radius);
        sketch.dashes(contact - line, contact + line, normal_color(), 0.1F);
        // In a head-on impact an arrow's label takes this place.
        if (!is_head_on(collision)) sketch.label(contact, contact + line, "normal", normal_color());
        for (std::size_t i = 0; i < collision.before.size(); ++i) {
            const Particle& sphere = collision.before[i];
            const Vec3 center = center_of(collision, i);
            const Vec3 in = sphere.velocity * scale;
            const Vec3 out = collision.after[i].velocity * scale;
            draw_velocity(sketch, center - in, in, normal, theme::dim, 0.65);
            draw_velocity(sketch, center, out, normal, theme::arc, 1);
            if (length(in) > reach / 20)
                sketch.label(center, center - in, fmt::format("{} before", sphere.id), theme::dim);
            if (length(out) > reach / 20)
                sketch.label(center, center + out, fmt::format("{} after", sphere.id), theme::text);
        }
    }
}

}  // namespace carom
