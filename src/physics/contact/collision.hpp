#pragma once

#include "carom/scene.hpp"

namespace carom {

/// One impact, for looking at.
struct Collision {
    double time = 0;
    Partner::Kind with = Partner::Kind::sphere;
    Vec3 normal{0};  ///< Of unit length, from the first sphere toward what it hit.
    /// The one or two spheres, at the moment of the impact.
    std::vector<Particle> before;
    std::vector<Particle> after;
    bool is_held_elastic = false;  ///< Because it followed another within the contact time.
};

/// Asks a solver to stop after an impact. A solver knows no ids, and gives each sphere's place in
/// the output instead.
struct Watch {
    static constexpr std::uint32_t nobody = ~0U;

    std::optional<std::uint32_t> index;  ///< Of the sphere whose impact is wanted; otherwise any.
    std::optional<Collision> caught;

    [[nodiscard]] bool wants(std::uint32_t a, std::uint32_t b) const {
        return !caught && (!index || index == a || index == b);
    }
};

}  // namespace carom
