#pragma once

#include <span>

#include "model/schema.hpp"
#include "model/space.hpp"

// Quick checks that spheres can fit, and the errors for when they do not.

namespace carom {

/// Throws `KeyError` for a sphere too large for the box, or too small for its coordinates.
void check_sizes(const Space& box, std::span<const Particle> spheres);

/// Lays a sphere in the plane of a 2D scene.
void flatten(Particle& sphere, const Space& box);

/// Throws `KeyError` if the walls are to close in on a single sphere.
void check_target_size(const Snapshot& state);

/// Throws `KeyError` if the region with that key is narrower than a diameter, by more than the
/// share `rounding`.
void check_region_width(const std::string& path, Vec3 widths, int dimensions, double diameter,
                        double rounding = 0);

/// Throws `KeyError` if the fill's spheres are plainly too large or too many for its confines.
void check_fill(const Scene& scene, std::size_t index, std::span<const Particle> spheres,
                const Space& confines);

/// For a fill that found no room. `packing` counts all that shares its confines.
[[nodiscard]] KeyError fill_does_not_fit(const Scene& scene, std::size_t index, double packing);

/// For given spheres that could not be moved apart.
[[nodiscard]] KeyError spheres_do_not_fit(const Scene& scene, double packing);
/// The same, where none overlaps by more than `overlap` diameters, as after rounding.
[[nodiscard]] KeyError spheres_nearly_fit(const Scene& scene, double packing, double overlap);

}  // namespace carom
