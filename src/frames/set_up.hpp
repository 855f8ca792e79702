#pragma once

#include "carom/scene.hpp"

// A scene that lists its spheres one by one is set up by editing them before any time has passed.

namespace carom {

[[nodiscard]] bool can_be_set_up(const Scene& scene);

/// An edit in the panel may have been made before the last one of the spheres was seen. This gives
/// it the spheres that run, unless it has moved them itself by changing the box.
void keep_set_up(const Scene& running, Scene& edited);

}  // namespace carom
