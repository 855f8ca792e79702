#pragma once

#include <vector>

#include "carom/scene.hpp"

// Inlets and outlets as values. sim/schedule runs them.

namespace carom {

/// Whether it will add another sphere after this time.
[[nodiscard]] bool has_more(const Inlet& inlet, double time);

/// One of an inlet's spheres, which has no place yet, and only the velocity that all share.
[[nodiscard]] Particle sphere_from(const Inlet& inlet, double radius,
                                   const std::vector<Material>& materials, int dimensions);

/// A few spheres like those that the inlets will add, at the top of their regions. Whatever is
/// fitted to a scene's spheres, such as the step, must suit these too.
[[nodiscard]] std::vector<Particle> inlet_samples(const Snapshot& state);

/// Throws `KeyError` for an inlet or an outlet whose keys do not go together.
void validate_flow(const Scene& scene);

}  // namespace carom
