#pragma once

#include "viewer/state/session.hpp"

namespace carom {

/// Turns the camera to face the plane of the collision, and zooms in.
void look_closer(Session& session, const Collision& collision);
/// After Look closer, goes along to each new collision until the user aims the camera elsewhere.
void keep_close_up(Session& session, const Collision& collision);

}  // namespace carom
