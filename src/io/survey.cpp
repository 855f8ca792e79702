#include "io/survey.hpp"

#include "geometry/proximity.hpp"
#include "io/frame_box.hpp"

namespace carom {
namespace {

constexpr std::size_t surveyed_spheres = 250'000;
constexpr std::size_t surveyed_frames = 1000;

/// Only its periods matter.
Space space_of(const ParticleFrame& frame, const LoadedScene& recipe) {
    if (!frame.lattice || is_tilted(*frame.lattice)) return {Box{}, 3};
    return {box_of(frame, recipe), frame.dimensions.value_or(recipe.scene.physics.dimensions)};
}

void add(Survey& survey, const ParticleFrame& frame, const LoadedScene& recipe) {
    if (frame.spheres.empty()) return;
    const Region centers = bounds_of(frame.spheres, false);
    survey.centers = spanning(survey.centers.value_or(centers), centers);
    if (frame.has_radii || recipe.scene.imported->radius) return;
    const auto distance = least_distance(frame.spheres, space_of(frame, recipe));
    if (distance >= 2 * least_magnitude)
        survey.least_distance = std::min(*distance, survey.least_distance.value_or(HUGE_VAL));
}

}  // namespace

Survey survey_of(ParticleFile& file, const LoadedScene& recipe, const ParticleFrame& frame,
                 std::size_t place) {
    Survey survey;
    std::size_t next = 0;
    try {
        for (std::size_t seen = 0;
             seen < surveyed_spheres && next < surveyed_frames && file.has_frame(next); ++next) {
            if (next == place) {
                add(survey, frame, recipe);
            } else {
                add(survey, file.read(next), recipe);
            }
            seen += file.spheres_in(next);
        }
    } catch (const Error&) {
        // A fault in another frame is reported when that frame is asked for.
    }
    if (next <= place && !survey.least_distance) add(survey, frame, recipe);
    return survey;
}

}  // namespace carom
