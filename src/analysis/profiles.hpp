#pragma once

#include "analysis/chart.hpp"
#include "analysis/mixture.hpp"

// Charts of one moment. Each needs at least one sphere.

namespace carom {

/// The width of bins that suits the speeds. It is 0 while nothing moves.
[[nodiscard]] double speed_bin_width(const Snapshot& snapshot, const Mixture& mixture);
/// Each material's speeds as a probability density, and Maxwell's at the temperature of all.
/// Without a `bin_width`, it takes one that suits.
[[nodiscard]] Chart speed_chart(const Snapshot& snapshot, const Mixture& mixture,
                                double bin_width = 0);
/// Adds the widest gap between each histogram and its curve, both summed up from speed 0, and
/// the share that is off the axis.
void compare_with_maxwell(Chart& speeds);

/// g(r). Of very many spheres it takes a sample, which is another for each `draw`.
[[nodiscard]] Chart pair_correlation_chart(const Snapshot& snapshot, const Mixture& mixture,
                                           std::uint64_t draw = 0);

/// Spheres in unit volume, against the height along `up`: by default against gravity, or along y.
[[nodiscard]] Chart density_chart(const Snapshot& snapshot, const Mixture& mixture,
                                  std::optional<Axis> up = {});

}  // namespace carom
