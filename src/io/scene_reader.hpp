#pragma once

#include <string_view>

#include "io/loaded_scene.hpp"
#include "model/command.hpp"

namespace carom {

/// Reads the keys of a scene file. Its import is not opened, and keys are not yet checked against
/// each other.
[[nodiscard]] LoadedScene parse_scene(std::string_view toml, const std::string& name);

/// Applies one `KEY=VALUE` of `--set`.
void apply_setting(LoadedScene& loaded, std::string_view setting);

/// What a setting asks of a scene that is running. The name of an entry becomes its index.
[[nodiscard]] Command command_for(const Setting& setting, const Scene& scene);

/// The same for several settings, each of which finds the scene as the earlier ones leave it.
[[nodiscard]] std::vector<Command> batch_for(std::span<const Setting> settings, Scene scene);

}  // namespace carom
