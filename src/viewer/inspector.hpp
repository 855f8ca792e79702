#pragma once

#include "viewer/session.hpp"
#include "viewer/widgets.hpp"

namespace carom {

/// In ems.
inline constexpr float inspector_width = 20.5F;

[[nodiscard]] bool has_selection(const Session& session);
/// A card on the right, `drop` below the viewport's top, that shows and edits what is selected.
void draw_inspector(Session& session, Widgets& widgets, float drop);
/// The panel's section that lists obstacles and sensors, for selecting those out of sight.
void draw_object_list(Session& session, Widgets& widgets);

}  // namespace carom
