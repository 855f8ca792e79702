#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

// The cards that pass over the scene.

namespace carom {

/// In seconds. A progress bar that only flashes is worse than none.
inline constexpr double progress_delay = 0.25;

/// With a `hint` that stays as long as it is given.
void draw_notices(const Session& session, const Viewport& area, std::string_view hint,
                  Widgets& widgets);
void draw_progress(const Viewport& viewport, double share);

}  // namespace carom
