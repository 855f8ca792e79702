#include "physics/stepped/fitting.hpp"

#include "model/flow.hpp"

namespace carom::stepped {
namespace {

/// Calls `fit` with the state, and in it some of the spheres that its inlets will add.
template <class Fit>
auto with_spheres_to_come(const Snapshot& state, Fit fit) {
    const std::vector<Particle> samples = inlet_samples(state);
    if (samples.empty()) return fit(state);
    Snapshot fuller = state;
    fuller.spheres.insert(fuller.spheres.end(), samples.begin(), samples.end());
    return fit(fuller);
}

}  // namespace

ContactModel model_for(const World& world, const Snapshot& state) {
    return with_spheres_to_come(state,
                                [&](const Snapshot& all) { return ContactModel(world, all); });
}

StepClock clock_for(const World& world, const Snapshot& state) {
    const std::optional<double> given = state.physics.step;
    const auto usual = [&](const Snapshot& all) { return default_step(world, all.spheres); };
    return {state.time, given ? *given : with_spheres_to_come(state, usual), !given};
}

SubstepController controller_for(const World& world, const ContactModel& model,
                                 std::size_t spheres) {
    SubstepController controller(model, world.laws);
    if (world.drives.empty()) return controller;
    // Among a few spheres, the error of one contact that a drive jolts is a large share of all the
    // energy. They can afford shorter substeps, unless joints or dust have shortened them already.
    const bool is_fine = world.laws.any_stick() || model.top_frequency() > 2 * model.frequency();
    if (spheres < 256) controller.refine();
    if (spheres < 64 && !is_fine) controller.refine();
    if (spheres < 16 && !is_fine) controller.refine();
    return controller;
}

}  // namespace carom::stepped
