#include "io/survey.hpp"

#include "geometry/proximity.hpp"

namespace carom {
namespace {

constexpr std::size_t surveyed_spheres = 250'000;
constexpr std::size_t surveyed_frames = 1000;

/// Only its periods matter.
Space space_of(const ParticleFrame& frame, const LoadedScene& recipe) {
    Box box = recipe.scene.box;
    if (!frame.lattice || is_tilted(*frame.lattice)) return {Box{}, 3};
    if (!recipe.was_given("box.periodic")) box.periodic = frame.periodic.value_or(glm::bvec3{true});
    if (!recipe.was_given("box.origin")) box.origin = frame.origin.value_or(Vec3{0});
    for (int axis = 0; axis < 3 && !recipe.was_given("box.size"); ++axis) {
        const double side = (*frame.lattice)[axis][axis];
        if (side >= least_magnitude) box.size[axis] = side;
        box.periodic[axis] = box.periodic[axis] && side >= least_magnitude;
    }
    return {box, frame.dimensions.value_or(recipe.scene.physics.dimensions)};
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
