#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

[[nodiscard]] std::string obstacle_name(const Obstacle& obstacle, std::size_t place);

/// The panel's section that lists obstacles and sensors, for selecting those out of sight.
void draw_object_list(Session& session, Widgets& widgets);

}  // namespace carom
