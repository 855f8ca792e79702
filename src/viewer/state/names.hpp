#pragma once

#include <string>

#include "viewer/state/scene_editor.hpp"

// What the window calls the things in a scene: their own names, or else plain words. It counts
// from 1, and only in a list of several.

namespace carom {

/// What an obstacle, a sensor, an inlet or an outlet is, such as "Funnel"; "Walls" for the box.
[[nodiscard]] std::string kind_label(const Scene& scene, SceneEntry entry);
/// Such as "Funnel 2", or "Funnel: hopper".
[[nodiscard]] std::string entry_label(const Scene& scene, SceneEntry entry);

}  // namespace carom
