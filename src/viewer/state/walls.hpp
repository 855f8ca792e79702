#pragma once

#include "viewer/state/session.hpp"

// What the user can do to the walls, and through them to a gas. Each needs a frame.

namespace carom {

/// Where the walls are going, or where they stand.
[[nodiscard]] Vec3 goal_of_walls(const Session& session);
/// Sends the walls to a size, and stops holding the pressure. A restart does the same again.
void move_walls(Session& session, Vec3 size);
/// Gives the box a new side, and never costs a scene its piston. Before the clock has moved, that
/// is the side that it starts with; later the walls move there.
void resize_box(Session& session, int axis, double side);

enum class Held { volume, temperature, pressure };

[[nodiscard]] bool is_held(const Session& session, Held what);
/// Holds it at its present value, or lets go. A piston holds either the volume or the pressure, so
/// letting go of one holds the other.
void hold(Session& session, Held what, bool held);

/// As measured, or before any time has passed, that of an ideal gas.
[[nodiscard]] double present_pressure(const Frame& frame);

}  // namespace carom
