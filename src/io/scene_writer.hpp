#pragma once

#include <string>

#include "carom/scene.hpp"

namespace carom {

/// The scene as TOML, for saving as `file`; its import is named relative to that.
[[nodiscard]] std::string scene_text(Scene scene, const std::filesystem::path& file);

}  // namespace carom
