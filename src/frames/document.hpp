#pragma once

#include "io/load.hpp"

namespace carom {

class Trajectory;

/// What can be opened: a scene to run, or a particle file to play.
struct Document {
    LoadedScene loaded;  ///< For a particle file, a scene around its frame, without spheres.
    std::shared_ptr<Trajectory> trajectory;
    std::size_t frame = 0;
};

/// A scene file, a particle file or a preset. Throws `Error`.
[[nodiscard]] Document open_document(const std::filesystem::path& source,
                                     const LoadOptions& options = {.default_frame = 0});
/// The preset, even where a file has its name.
[[nodiscard]] Document open_preset(std::string_view name);

}  // namespace carom
