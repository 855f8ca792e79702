#pragma once

#include <span>

#include "model/space.hpp"

namespace carom {

inline constexpr std::size_t most_obstacles = 100'000;
inline constexpr std::size_t most_hull_points = 1000;
inline constexpr std::size_t most_triangles = 1'000'000;  ///< In one mesh.
inline constexpr std::size_t most_sensors = 1000;

/// Whether it is a gate that has vanished. It keeps its place in the list.
[[nodiscard]] inline bool is_gone(const Obstacle& obstacle, double time) {
    return obstacle.removed_at && *obstacle.removed_at <= time;
}

/// Such as "x_low", an obstacle's name, or "obstacle_2" for one without.
[[nodiscard]] std::string boundary_name(Partner boundary, std::span<const Obstacle> obstacles);
/// False for a wall or an obstacle that no box with so many obstacles has.
[[nodiscard]] bool may_exist(Partner partner, std::size_t obstacles);
/// The walls that a box has, then its obstacles.
[[nodiscard]] std::vector<Partner> boundaries_of(const Space& box, std::size_t obstacles);

/// Throws `KeyError` for an obstacle or a sensor whose keys do not go together.
void validate_fixtures(const Scene& scene);

}  // namespace carom
