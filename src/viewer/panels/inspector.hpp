#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// In ems.
inline constexpr float inspector_width = 20.5F;

/// A card at the top right that shows and edits what is selected.
void draw_inspector(Session& session, Widgets& widgets);
}  // namespace carom
