#pragma once

#include "camera/pane.hpp"
#include "render/lines.hpp"

namespace carom {

/// Adds the three rings and axles of a pane that Euler angles turn, from back to front. Each ring
/// has the colour of the axis that it turns about.
void add_gimbals(LineList& lines, const DrawContext& context, const Pane& pane);

}  // namespace carom
