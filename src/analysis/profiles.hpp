#pragma once

#include "analysis/chart.hpp"
#include "analysis/mixture.hpp"
#include "base/parallel.hpp"

// Charts of one moment. Each needs at least one sphere.

namespace carom {

inline constexpr std::size_t speed_bins = 48;

/// The width of bins that suits the speeds. It is 0 while nothing moves.
[[nodiscard]] double speed_bin_width(const Snapshot& snapshot, const Mixture& mixture);
/// Whether bins are near enough to that width to be kept, so that moments can be averaged.
[[nodiscard]] inline bool still_suits(double bin_width, double suitable) {
    return bin_width > 0.9 * suitable && bin_width < 1.4 * suitable;
}

/// Each material's speeds as a probability density, and Maxwell's at the temperature of all.
/// Without a `bin_width`, it takes one that suits.
[[nodiscard]] Chart speed_chart(const Snapshot& snapshot, const Mixture& mixture,
                                double bin_width = 0, std::size_t bins = speed_bins);
/// Adds the widest gap between each histogram and its curve, both summed up from speed 0, and
/// the share that is off the axis.
void compare_with_maxwell(Chart& speeds);

/// How much a chart that samples may cost. Threads never change it.
struct Effort {
    bool thorough = false;  ///< For a file of data, and not for a window that must keep up.
    Workers workers{1};
};

/// g(r) of all spheres, and of each pair of types, or of materials where there is only one type.
/// Of very many spheres it takes a sample, which is another for each `draw`.
[[nodiscard]] Chart pair_correlation_chart(const Snapshot& snapshot, const Mixture& mixture,
                                           std::uint64_t draw = 0, const Effort& effort = {});

/// S(k), averaged over directions. Where a bin has very many wave vectors it takes a sample, which
/// is another for each `draw`.
[[nodiscard]] Chart structure_factor_chart(const Snapshot& snapshot, const Mixture& mixture,
                                           std::uint64_t draw = 0, const Effort& effort = {});

/// The sides of the block that the centres fill: less than the box near walls, and in a pile. It
/// needs two spheres.
[[nodiscard]] Vec3 filled_sides(const Snapshot& snapshot, const Mixture& mixture);

/// Spheres in unit volume, against the height along `up`: by default against gravity, or along y.
[[nodiscard]] Chart density_chart(const Snapshot& snapshot, const Mixture& mixture,
                                  std::optional<Axis> up = {});

}  // namespace carom
