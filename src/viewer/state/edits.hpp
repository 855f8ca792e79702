#pragma once

#include "viewer/state/session.hpp"

// What the user can do to spheres; object_edits.hpp has the other things. Each is a step to undo,
// and what is impossible gets a notice.

namespace carom {

/// The factor on the temperature of one press of Heat.
inline constexpr double heating = 1.25;

/// Says why, if nothing can be edited.
bool may_edit(Session& session);

/// Like the selected sphere, or else like the others, at rest and inside the box.
[[nodiscard]] Particle new_sphere(const Session& session, Vec3 position);
/// The nearest place at which a sphere lies within the walls.
[[nodiscard]] Vec3 kept_inside(const Space& space, Vec3 position, double radius);

/// Selects it once it is there.
void add_sphere(Session& session, const Particle& sphere);
void update_sphere(Session& session, const SphereUpdate& update);
void scale_temperature(Session& session, double factor);
void reverse_motion(Session& session);

void delete_selected(Session& session);

}  // namespace carom
