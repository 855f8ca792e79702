#pragma once

#include "physics/stepped/substep_controller.hpp"

// The springs, the step and the substeps that suit a scene, with the spheres that its inlets will
// add.

namespace carom::stepped {

[[nodiscard]] ContactModel model_for(const World& world, const Snapshot& state);
[[nodiscard]] StepClock clock_for(const World& world, const Snapshot& state);
[[nodiscard]] SubstepController controller_for(const World& world, const ContactModel& model,
                                               std::size_t spheres);

}  // namespace carom::stepped
