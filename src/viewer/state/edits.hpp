#pragma once

#include "viewer/state/session.hpp"

// What the user can do to spheres, obstacles and sensors. Each is a step to undo, and what is
// impossible gets a notice.

namespace carom {

enum class NewObstacle { block, ball, wedge };

/// The factor on the temperature of one press of Heat.
inline constexpr double heating = 1.25;

/// Like the selected sphere, or else like the others, at rest and inside the box.
[[nodiscard]] Particle new_sphere(const Session& session, Vec3 position);
/// The nearest place at which a sphere lies within the walls.
[[nodiscard]] Vec3 kept_inside(const Space& space, Vec3 position, double radius);

/// Selects it once it is there.
void add_sphere(Session& session, const Particle& sphere);
void update_sphere(Session& session, const SphereUpdate& update);
void scale_temperature(Session& session, double factor);
void reverse_motion(Session& session);

/// In proportion to the box, and selected.
void add_obstacle(Session& session, NewObstacle kind, Vec3 center);
/// As the scene has it, but scaled by any `box.packing`.
[[nodiscard]] Obstacle obstacle_at(const Session& session, std::size_t place);
void set_obstacle(Session& session, std::size_t place, const Obstacle& obstacle);
/// The same solid, with its `center` in its middle.
[[nodiscard]] Obstacle centered(Obstacle obstacle);
/// Turned further about its centre.
[[nodiscard]] Obstacle turned(Obstacle obstacle, Vec3 axis, double degrees);

/// Over the low half of the box along x, and selected.
void add_sensor(Session& session);
[[nodiscard]] Sensor sensor_at(const Session& session, std::size_t place);
void set_sensor(Session& session, std::size_t place, const Sensor& sensor);

void delete_selected(Session& session);

}  // namespace carom
