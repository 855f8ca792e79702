#pragma once

#include "physics/stepped/contact_lanes.hpp"

namespace carom::stepped {

/// The contact of two that stick. It also pulls, and its springs against sliding, rolling and
/// twisting never slip.
struct Bond {
    std::uint32_t number = 0;  ///< Of the pair.
    Spring spring;
    ContactState state;

    void add_force(const Assembly& assembly, const Space& space, const ForcePass& pass,
                   ForceSummary& summary);
    [[nodiscard]] double energy(const Assembly& assembly) const;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(number, spring, state);
    }
};

/// A bond's spring and dashpot against rolling and twisting, over those along the normal times the
/// square of the rolling radius. Two equal spheres are then twice as stiff as a solid rod.
inline constexpr double bending_ratio = 2;

}  // namespace carom::stepped
