#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "model/space.hpp"

namespace carom {

struct Marks;

/// One frame of a particle file, as the file has it: nothing is moved, and nothing assumed.
struct ParticleFrame {
    std::vector<Particle> spheres;          ///< One that the file gives no radius has 0.
    std::vector<Column> columns;            ///< The numbers that a `Particle` has no place for.
    std::vector<std::string> column_names;  ///< All that the file has, in its own words.
    /// Each sphere's species, as a place in `species_names`. Empty if the file has none.
    std::vector<std::uint32_t> species;
    std::vector<std::string> species_names;
    std::map<std::string, int, std::less<>> type_numbers;  ///< For types that are given by name.
    /// They name the types of a force field, in which CA is a carbon and no calcium.
    bool species_are_labels = false;
    bool has_velocities = false;
    bool has_momenta = false;  ///< In place of velocities, for want of masses to divide them by.
    bool has_radii = false;    ///< For every sphere.
    bool has_masses = false;

    std::optional<Mat3> lattice;  ///< Its columns are the box's edges.
    std::optional<Vec3> origin;
    std::optional<glm::bvec3> periodic;
    std::optional<double> time;
    std::optional<double> step;
    std::optional<int> dimensions;
    /// Which low and high bounds only follow the spheres, and so are no walls.
    std::array<glm::bvec3, 2> shrink_wrapped{glm::bvec3{false}, glm::bvec3{false}};
    bool lacks_boundaries = false;       ///< It does not say which sides are periodic.
    glm::bvec3 was_periodic{false};      ///< By its title, which only hints at that.
    std::shared_ptr<const Marks> marks;  ///< Null unless carom wrote some.
};

/// Whether a box's edges point anywhere but along +x, +y and +z, beyond rounding.
[[nodiscard]] inline bool is_tilted(Mat3 edges) {
    Vec3 sides{0};
    for (int axis = 0; axis < 3; ++axis) std::swap(sides[axis], edges[axis][axis]);
    const double skew = largest_part(abs(edges[0]) + abs(edges[1]) + abs(edges[2]));
    return skew > 1e-12 * largest_part(sides) || std::min({sides.x, sides.y, sides.z}) < 0;
}

}  // namespace carom
