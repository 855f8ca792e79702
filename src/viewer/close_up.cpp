#include "viewer/close_up.hpp"

#include <glm/gtc/quaternion.hpp>

#include "overlay/collision_parts.hpp"
#include "viewer/panels/inspector.hpp"

namespace carom {
namespace {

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
    session.selection.stop_following();
    const Quat orientation = session.camera.arcball().orientation() * swing;
    // The pane then spans twelve radii, and the figure stands clear of the inspector.
    const Vec2 size = session.viewport().size;
    const double side = std::max(1.0, std::min(size.x, size.y));
    const double covered = !session.selection.empty() ? em(inspector_width) + 0.4 * side : 0;
    const double aside = std::clamp(covered - size.x / 2, 0.0, size.x / 4) * 12 * radius / side;
    const Vec3 target = contact_of(collision) + conjugate(orientation) * Vec3{aside, 0, 0};
    session.camera.glide_to(orientation, target, 6 * radius / Lens::spread);
    session.framing.close_up = {contact_of(collision), target};
}

void keep_close_up(Session& session, const Collision& collision) {
    if (!session.framing.close_up || session.framing.close_up->contact == contact_of(collision))
        return;
    View view;
    session.camera.store(view);
    if (view.target == session.framing.close_up->target) {
        look_closer(session, collision);
    } else {
        session.framing.close_up.reset();
    }
}

}  // namespace carom
