#pragma once

#include "io/lammps_script.hpp"

// Obstacles and the shaken box as LAMMPS's regions, which `fix wall/gran/region` makes walls of.

namespace carom {

/// Writes the regions of one obstacle, and returns their names. There are several for the two sides
/// of a hollow sphere, and for copies across periodic sides. Throws `KeyError` for an obstacle that
/// no region describes.
[[nodiscard]] std::vector<std::string> write_obstacle_regions(const Snapshot& start,
                                                              std::size_t index, double reach,
                                                              LammpsScript& script);

/// Likewise for all walls of a shaken box.
[[nodiscard]] std::string write_shaken_box(const Snapshot& start, LammpsScript& script);

/// No point of an obstacle or a wall is ever faster.
[[nodiscard]] double top_boundary_speed(const Snapshot& start);

}  // namespace carom
