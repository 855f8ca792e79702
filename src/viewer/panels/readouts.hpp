#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

// The cards that float over the scene.

namespace carom {

/// What the title and the measurements each take of the viewport's width; 0 where that is too
/// small for them.
[[nodiscard]] float card_margin(const Viewport& viewport);
/// A click on the title folds the description away, or brings it back.
void draw_title(const Session& session, Widgets& widgets, bool& folded);
/// Returns the height that it took.
float draw_measurements(const Session& session, Widgets& widgets);

/// With a `hint` that stays as long as it is given.
void draw_notices(const Session& session, std::string_view hint, Widgets& widgets);
void draw_progress(const Viewport& viewport, double share);

}  // namespace carom
