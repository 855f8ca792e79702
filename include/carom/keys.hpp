#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/simulation.hpp"

// A scene's keys as text, for programs that learn their names only while they run. All of these
// throw `Error`.

namespace carom {

/// As `--set` does, but an empty value removes the key or the entry. Keys are checked against each
/// other only when a `Simulation` starts. A refusal changes nothing.
void set_key(Scene& scene, const Setting& setting);

/// As TOML. Empty if the key is not set.
[[nodiscard]] std::string key_value(const Scene& scene, std::string_view key);

/// Those that are set, such as "fill.0.count", in the order of a scene file.
[[nodiscard]] std::vector<std::string> key_names(const Scene& scene);

/// A wall's or an obstacle's name, as in `Measurements::forces`, or a sphere's id.
[[nodiscard]] std::string partner_name(Partner partner, std::span<const Obstacle> obstacles);

}  // namespace carom
