#pragma once

#include "viewer/state/session.hpp"

// What the user can do to a scene's keyframes. Those that change one take the one nearest to the
// camera's time on the path, and need there to be one.

namespace carom {

/// Adds the present view, two seconds after the last keyframe.
void keep_view(Session& session);
void replace_keyframe(Session& session);
void remove_keyframe(Session& session);
/// A time that the key cannot have gets a complaint.
void retime_keyframe(Session& session, double time);
/// From the end it plays again from the start.
void toggle_path_playing(Session& session);

}  // namespace carom
