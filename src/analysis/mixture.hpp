#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/space.hpp"

namespace carom {

/// Sums over some of a snapshot's spheres.
struct Species {
    std::string name;
    std::optional<int> material;  ///< Empty if it has several.
    double count = 0;
    double mass = 0;
    double speed_squares = 0;
    double energy = 0;  ///< Of translation.
    double spin_energy = 0;
    std::array<double, 3> diameter_powers{};  ///< The first, second and third.
    bool same_radius = true;
    bool same_mass = true;

    [[nodiscard]] double mean_mass() const { return mass / count; }
    [[nodiscard]] double mean_diameter(int power = 1) const {
        return diameter_powers[power - 1] / count;
    }
    [[nodiscard]] double temperature(int dimensions) const {
        return 2 * energy / (dimensions * count);
    }
};

/// What one pass over a snapshot tells of it.
struct Mixture {
    /// Beyond this, the rarest materials share a group.
    static constexpr std::size_t most_groups = 6;

    explicit Mixture(const Snapshot& snapshot);

    [[nodiscard]] std::size_t group_of(const Particle& sphere) const {
        return group_of_material[sphere.material];
    }
    [[nodiscard]] double temperature() const { return all.temperature(space.dimensions); }
    [[nodiscard]] double number_density() const { return all.count / space.volume(); }
    [[nodiscard]] double packing() const;

    Space space;
    Species all;
    std::vector<Species> groups;  ///< By material. None is empty.
    std::vector<std::size_t> group_of_material;
    /// That of all impacts between spheres, if they have the same and no falloff or friction.
    std::optional<double> restitution;
    /// Whether there is neither gravity nor an obstacle, so that a gas fills the box evenly.
    bool uniform = true;
};

/// The places of at most `most` spheres of a group, evenly spaced among them.
[[nodiscard]] std::vector<std::size_t> representatives(const Snapshot& snapshot,
                                                       const Mixture& mixture, std::size_t group,
                                                       std::size_t most);

}  // namespace carom
