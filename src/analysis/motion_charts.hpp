#pragma once

#include "analysis/time_charts.hpp"

// Charts of single spheres over time. Each needs at least one sample; `now` is that of the last.

namespace carom {

/// Up to this many spheres each get a curve of their own.
inline constexpr std::size_t most_named_spheres = 6;

/// Its material's, if it has one to itself; otherwise "Sphere 3".
[[nodiscard]] std::string sphere_name(const Particle& sphere, const Snapshot& among);

/// Which sphere is followed, and which part of its vectors shows. By default, that is the part in
/// which most happens.
struct MotionChoice {
    std::optional<std::int64_t> selected;
    std::optional<int> axis;
};

/// The signed parts of the momentum, of each of a few spheres and of all, and their arrows now.
[[nodiscard]] Chart momentum_chart(std::span<const Sample> samples, const Snapshot& now,
                                   const MotionChoice& choice);
/// The position of the selected sphere, with the peaks of its flights; or of each of a few.
[[nodiscard]] Chart path_chart(std::span<const Sample> samples, const Snapshot& now,
                               const MotionChoice& choice);

}  // namespace carom
