#pragma once

#include "io/loaded_scene.hpp"
#include "io/particle_file.hpp"

namespace carom {

/// What must be the same for all frames of a file, found from its leading ones so that a large file
/// still opens at once.
struct Survey {
    std::optional<double> least_distance;  ///< Sought only where a radius is wanted.
    std::optional<Region> centers;
};

/// `frame` has been read from `place` already.
[[nodiscard]] Survey survey_of(ParticleFile& file, const LoadedScene& recipe,
                               const ParticleFrame& frame, std::size_t place);

}  // namespace carom
