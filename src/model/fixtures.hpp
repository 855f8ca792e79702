#pragma once

#include "carom/scene.hpp"

namespace carom {

inline constexpr std::size_t most_obstacles = 100'000;
inline constexpr std::size_t most_hull_points = 1000;
inline constexpr std::size_t most_sensors = 1000;

/// Throws `KeyError` for an obstacle or a sensor whose keys do not go together.
void validate_fixtures(const Scene& scene);

}  // namespace carom
