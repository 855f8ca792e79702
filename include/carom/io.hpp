#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"
#include "carom/simulation.hpp"

// All of these throw `Error`, and a failed save leaves any older file as it was. A save adds to
// `notes` what the format could not hold, and where it moved what a killed run had left.

namespace carom {

/// Opens a `.toml` scene, a `.carom` file, a particle file or, if there is no such file, the preset
/// of that name. What had to be assumed, such as a missing radius, is appended to `notes`. A
/// particle file whose radius was guessed can be looked at and saved, but a `Simulation` refuses
/// it.
[[nodiscard]] Scene load_scene(const std::filesystem::path& source,
                               std::vector<std::string>* notes = nullptr);

/// Opens it as `carom run` does, with `settings` for `--set`. So it refuses a particle file that
/// has no radii, unless they give `import.radius`.
[[nodiscard]] Scene load_scene(const std::filesystem::path& source,
                               const std::vector<Setting>& settings,
                               std::vector<std::string>* notes, const ProgressCallback& reading);

[[nodiscard]] std::vector<std::string> presets();

/// Saves the recipe as TOML, fills and all. Its import need not have been read.
void save_scene(const Scene& scene, const std::filesystem::path& file,
                std::vector<std::string>* notes = nullptr);

/// Saves the spheres as they are, as a `.toml` scene, a `.carom` file or a particle file of the
/// format that the extension names.
void save_state(const Snapshot& snapshot, const std::filesystem::path& file,
                std::vector<std::string>* notes = nullptr);
/// The same, with the title, seed and view of `recipe` where the format holds those.
void save_state(const Snapshot& snapshot, const Scene& recipe, const std::filesystem::path& file,
                std::vector<std::string>* notes = nullptr);

/// A whole scene as bytes, to send to another process. They hold what it has read from files too.
[[nodiscard]] std::string pack(const Scene& scene);
[[nodiscard]] Scene unpack_scene(std::string_view bytes);
/// Likewise for a snapshot.
[[nodiscard]] std::string pack(const Snapshot& snapshot);
[[nodiscard]] Snapshot unpack_snapshot(std::string_view bytes);

/// As `carom run --json` prints it. `seconds` is the wall-clock time spent simulating.
[[nodiscard]] std::string summary_json(const Measurements& measurements, double seconds);

}  // namespace carom
