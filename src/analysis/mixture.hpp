#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/totals.hpp"

namespace carom {

/// The spheres of one material, or of several taken together.
struct Species : Totals {
    std::string name;
    std::optional<int> material;  ///< Empty if it has several.
};

/// A snapshot as kinetic theory sees it: the sums over each species, and what holds for them all.
struct Mixture {
    /// Beyond this, the rarest materials count as one species.
    static constexpr std::size_t most_species = 6;

    explicit Mixture(const Snapshot& snapshot);

    [[nodiscard]] std::size_t species_of(const Particle& sphere) const {
        return species_of_material[sphere.material];
    }
    [[nodiscard]] double temperature() const { return all.temperature(space.dimensions); }
    [[nodiscard]] double number_density() const { return all.count() / space.volume(); }
    [[nodiscard]] double packing() const { return all.packing(space); }

    Space space;
    Vec3 drift;  ///< Along periodic axes. Temperatures and speeds leave it out.
    Totals all;
    std::vector<Species> species;  ///< By material. None is empty.
    std::vector<std::size_t> species_of_material;
    /// That of all impacts between spheres, if they have the same and no falloff or friction.
    std::optional<double> restitution;
    /// Whether there is no gravity, obstacle or shaking, so that a gas fills the box evenly.
    bool uniform = true;
};

/// The places of at most `most` spheres of a species, evenly spaced among them.
[[nodiscard]] std::vector<std::size_t> representatives(const Snapshot& snapshot,
                                                       const Mixture& mixture, std::size_t group,
                                                       std::size_t most);

}  // namespace carom
