#pragma once

#include "carom/scene.hpp"

// How far a scene's fills can be crowded and still be placed with ease, so that no slider ends in
// an error. Each is at least the present value. More can be typed.

namespace carom {

[[nodiscard]] double most_that_fit(const Scene& scene, std::size_t fill);
[[nodiscard]] double largest_radius_that_fits(const Scene& scene, std::size_t fill);
/// For a scene without an import.
[[nodiscard]] double densest_packing_that_fits(const Scene& scene);

/// The packing that a scene without an import has on average in `box.size`, without drawing its
/// radii.
[[nodiscard]] double expected_packing(const Scene& scene);

}  // namespace carom
