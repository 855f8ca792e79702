#pragma once

#include "io/loaded_scene.hpp"
#include "io/safe_file.hpp"
#include "model/saved_run.hpp"

// The .carom file, which docs/checkpoints.md lays out.

namespace carom {

/// By its extension or else by its first bytes.
[[nodiscard]] bool is_carom_file(const std::filesystem::path& file);

/// The scene imports the file's spheres, which are read already, and has its `saved_run`.
[[nodiscard]] LoadedScene read_carom_file(const std::filesystem::path& file);

/// Whether it is the checkpoint of a run that did not finish.
[[nodiscard]] bool has_unfinished_job(const SavedRun& run);
/// The same for a file, which need not exist or be sound.
[[nodiscard]] bool has_unfinished_job(const std::filesystem::path& file);

/// What such a file holds. `scene_toml` has no spheres. `run` is what else there is to save, and
/// may be empty.
[[nodiscard]] SavedFields carom_fields(std::string scene_toml, const Snapshot& snapshot,
                                       SavedFields run);
/// As `read_carom_file` makes it of those fields. Throws `BadData`.
[[nodiscard]] LoadedScene scene_in(SavedFields fields, const std::filesystem::path& file);

void write_carom_file(const SavedFields& fields, SafeFile& file);

}  // namespace carom
