#pragma once

#include "carom/simulation.hpp"
#include "io/line_reader.hpp"
#include "io/loaded_scene.hpp"

namespace carom {

struct LoadOptions {
    std::vector<std::string> settings;  ///< Each KEY=VALUE, as for `--set`.
    std::optional<std::int64_t> frame;  ///< Overrides `import.frame`.
    std::int64_t default_frame = -1;    ///< For a particle file that stands for a scene.
    ReadProgress progress;              ///< Of reading a particle file.
    /// For showing and converting. Otherwise a bare file without radii throws `RadiusNeeded`.
    bool may_guess_radius = false;
};

/// For `LoadOptions::settings`.
[[nodiscard]] std::vector<std::string> as_typed(const std::vector<Setting>& settings);

/// Whether `load` would take this for a particle file, and not for a scene or a preset.
[[nodiscard]] bool is_particle_file(const std::filesystem::path& source);

/// The keys alone, with the options applied: the import is not opened, and nothing is checked
/// against anything else.
[[nodiscard]] LoadedScene load_recipe(const std::filesystem::path& source,
                                      const LoadOptions& options = {});

/// Opens a scene file, a particle file or a preset, and checks it.
[[nodiscard]] LoadedScene load(const std::filesystem::path& source,
                               const LoadOptions& options = {});

}  // namespace carom
