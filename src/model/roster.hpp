#pragma once

#include <vector>

#include "model/space.hpp"

namespace carom {

/// The mass that a sphere, a fill or an inlet gives a sphere of this radius.
template <class Recipe>
[[nodiscard]] double mass_from(const Recipe& recipe, double radius,
                               std::optional<double> material_density, int dimensions) {
    if (recipe.mass) return *recipe.mass;
    const std::optional<double> density = recipe.density ? recipe.density : material_density;
    return density ? *density * ball_volume(radius, dimensions) : 1;
}

/// Every sphere of a scene, with its radius, mass and id. Those of fills have no place or velocity
/// yet.
[[nodiscard]] std::vector<Particle> roster_of(const Scene& scene);

/// The same scene with `box.packing`, if it has one, turned into a size.
[[nodiscard]] Scene with_packing_applied(Scene scene);

}  // namespace carom
