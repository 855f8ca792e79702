#pragma once

#include "viewer/widgets/widgets.hpp"

namespace carom {

/// A card for each preset, with that of the `open` one lit. Returns the one that was clicked.
std::optional<std::string> draw_preset_gallery(const std::string& open, Widgets& widgets);

}  // namespace carom
