#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "carom/scene.hpp"

// All of these throw `Error`, and a failed save leaves any older file as it was. A save adds to
// `notes` what the format could not hold, and where it moved what a killed run had left.

namespace carom {

/// Opens a `.toml` scene, a `.carom` file, a particle file or, if there is no such file, the preset
/// of that name. What had to be assumed, such as a missing radius, is appended to `notes`. A
/// particle file whose radius was guessed can be looked at and saved, but a `Simulation` refuses
/// it.
[[nodiscard]] Scene load_scene(const std::filesystem::path& source,
                               std::vector<std::string>* notes = nullptr);

/// Saves the recipe as TOML, fills and all. Its import need not have been read.
void save_scene(const Scene& scene, const std::filesystem::path& file,
                std::vector<std::string>* notes = nullptr);

/// Saves the spheres as they are, as a `.toml` scene, a `.carom` file or a particle file of the
/// format that the extension names.
void save_state(const Snapshot& snapshot, const std::filesystem::path& file,
                std::vector<std::string>* notes = nullptr);

}  // namespace carom
