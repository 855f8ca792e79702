#pragma once

#include <string_view>

#include "analysis/mixture.hpp"
#include "base/translation.hpp"

// What kinetic theory expects of hard spheres in the bulk. docs/plots.md gives the formulas.

namespace carom::theory {

inline constexpr std::string_view bulk_only = tr_later(
    "The theory is for the bulk. Walls crowd the spheres, so a walled box departs from it.");

inline constexpr std::string_view haff = tr_later("Haff's law");
inline constexpr std::string_view adiabat = tr_later("the adiabat");
inline constexpr std::string_view thermal_walls = tr_later("the walls");

/// The share of a gas that is slower than `speed`, by Maxwell's distribution.
[[nodiscard]] double maxwell_share_below(double speed, double temperature_over_mass,
                                         int dimensions);
/// The share of a bell curve that lies below its mean plus this many standard deviations.
[[nodiscard]] double normal_share_below(double deviations);

/// Whether the spheres are too few for their box to freeze, and nothing makes them gather.
[[nodiscard]] bool is_fluid(const Mixture& mixture);
/// g(r) of equal spheres that touch: Carnahan and Starling's, or Henderson's for discs.
[[nodiscard]] double contact_value(double packing, int dimensions);
/// Z of an elastic fluid with the sizes of `spheres`.
[[nodiscard]] double fluid_compressibility(const Totals& spheres, double packing, int dimensions);
struct Prediction {
    std::string_view law;
    double value = 0;
};

/// Z of a fluid or of a face-centred cubic crystal, where the spheres make one.
[[nodiscard]] std::optional<Prediction> compressibility(const Mixture& mixture);

/// Enskog's number of impacts in unit time of one sphere of `one` with those of `other`.
[[nodiscard]] double collision_rate(const Mixture& mixture, const Totals& one, const Totals& other,
                                    double temperature);
/// Haff's law: what a gas of equal spheres at `temperature` cools to in `duration`.
[[nodiscard]] double cooled(const Mixture& mixture, double temperature, double duration);
/// How long a sphere of `group` takes to forget its velocity, by Enskog.
[[nodiscard]] double relaxation_time(const Mixture& mixture, const Totals& group);
[[nodiscard]] double diffusion_coefficient(const Mixture& mixture, const Totals& group);
/// Langevin's mean squared displacement: flight for a relaxation time, and diffusion after it.
[[nodiscard]] double mean_squared_displacement(const Mixture& mixture, const Totals& group,
                                               double duration);

}  // namespace carom::theory
