#pragma once

#include <optional>
#include <vector>

#include "model/space.hpp"

namespace carom {

/// One frame of a particle file, as the file has it: nothing is moved, and nothing assumed.
struct ParticleFrame {
    std::vector<Particle> spheres;
    std::vector<Column> columns;            ///< The numbers that a `Particle` has no place for.
    std::vector<std::string> column_names;  ///< All that the file has, in its own words.
    /// Each sphere's species, as a place in `species_names`. Empty if the file has none.
    std::vector<std::uint32_t> species;
    std::vector<std::string> species_names;
    std::map<std::string, int, std::less<>> type_numbers;  ///< For types that are given by name.
    bool has_velocities = false;
    bool has_radii = false;
    bool has_masses = false;

    std::optional<Mat3> lattice;  ///< Its columns are the box's edges.
    std::optional<Vec3> origin;
    std::optional<glm::bvec3> periodic;
    std::optional<double> time;
    std::optional<double> step;
    std::optional<int> dimensions;
    bool lacks_boundaries = false;   ///< Its format cannot say which sides are periodic.
    glm::bvec3 was_periodic{false};  ///< By its title, which only hints at that.
    bool has_own_title = false;      ///< Its title says that carom saved it, and at what time.
};

/// Whether a box's edges point anywhere but along +x, +y and +z, beyond rounding.
[[nodiscard]] inline bool is_tilted(Mat3 edges) {
    Vec3 sides{0};
    for (int axis = 0; axis < 3; ++axis) std::swap(sides[axis], edges[axis][axis]);
    const double skew = largest_part(abs(edges[0]) + abs(edges[1]) + abs(edges[2]));
    return skew > 1e-12 * largest_part(sides) || std::min({sides.x, sides.y, sides.z}) < 0;
}

}  // namespace carom
