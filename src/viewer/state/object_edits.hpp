#pragma once

#include "viewer/state/edits.hpp"

// Changes to obstacles, sensors, inlets, outlets and the piston. Places and sizes are those of the
// running box, so they include any `box.packing`.

namespace carom {

/// As the scene has it, but where it stands now.
[[nodiscard]] Obstacle obstacle_at(const Session& session, std::size_t place);
void set_obstacle(Session& session, std::size_t place, const Obstacle& obstacle);
/// Whether the obstacle can be led through the spheres as they move.
[[nodiscard]] bool can_stir(const Session& session, std::size_t place);
/// Sends it gliding to a new centre, so that it pushes the spheres on its way.
void stir(Session& session, std::size_t place, Vec3 center);

/// From its `center` to the middle of its points or its mesh, before it is turned or scaled.
[[nodiscard]] Vec3 own_middle(const Obstacle& obstacle);
/// Where that middle stands.
[[nodiscard]] Vec3 middle_of(const Obstacle& obstacle);
/// The same obstacle, moved so that its middle is there.
[[nodiscard]] Obstacle with_middle_at(Obstacle obstacle, Vec3 middle);
/// The same solid, with the `center` of a convex one in its middle.
[[nodiscard]] Obstacle centered(Obstacle obstacle);
/// Turned further about its centre.
[[nodiscard]] Obstacle turned(Obstacle obstacle, Vec3 axis, double degrees);

/// A scene that holds only that sensor, inlet or outlet, for `SceneEditor::set_entry`.
[[nodiscard]] Scene zone_at(const Session& session, SceneEntry entry);
/// The region of the one in such a scene.
[[nodiscard]] Region& region_in(Scene& zone);

/// Sends the high x wall to where the box is that wide, and speeds it up if it would only crawl.
void push_piston(Session& session, double width);

}  // namespace carom
