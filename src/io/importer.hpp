#pragma once

#include "io/survey.hpp"

namespace carom {

/// Whether a key of `[import]` still acts on spheres that have been read. The rest say how to read.
[[nodiscard]] inline bool acts_after_reading(std::string_view path) {
    return path == "import.radius_scale" || path == "import.mass" || path == "import.temperature";
}

/// Opens the file that a scene imports.
[[nodiscard]] ParticleFile file_of(const Import& import, ReadProgress progress);

/// Reads a frame into the scene's import, to be simulated: its spheres, and its box, clock and
/// laws where the scene gives none of its own. `survey` is made if it is needed. Throws
/// `RadiusNeeded` for a bare file without radii, unless it `may_guess_radius`.
void import_frame(LoadedScene& loaded, ParticleFile& file, std::size_t place,
                  std::optional<Survey>& survey, bool may_guess_radius);

/// The same frame to be looked at, with no sphere and no wall moved. Notes go to `loaded`.
[[nodiscard]] Snapshot show_frame(LoadedScene& loaded, ParticleFile& file, std::size_t place,
                                  std::optional<Survey>& survey);

}  // namespace carom
