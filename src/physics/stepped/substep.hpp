#pragma once

#include <cstdint>

#include "carom/vector.hpp"

namespace carom::stepped {

/// The settings of one substep.
struct Substep {
    double time = 0;  ///< On the scene's clock, at its start.
    double planned = 0;
    double duration = 0;  ///< Impacts can cut it short.
    /// The longest that lasting contacts allow. It is planned longer only while nothing touches.
    double stable = 0;
    double rest_speed = 0;
};

/// What the impacts of one substep did.
struct ImpactTotals {
    std::int64_t collisions = 0;
    std::int64_t wall_collisions = 0;
    double dissipated = 0;
    double added = 0;
    Mat3 virial{0};             ///< Σ offset ⊗ impulse, over pairs.
    double wall_impulse = 0;    ///< Along the normals.
    double piston_impulse = 0;  ///< On the high x wall.

    double drive_work = 0;  ///< A part of `added`.
    // The impact in which a drive did the most work.
    double hardest_work = 0;
    std::uint32_t hardest_drive = 0;  ///< Its boundary.

    // An impact changes a sphere's path, and with it the work of its lasting contacts. These are
    // the sums of force · change of velocity, and of that times the impact's time.
    double power = 0;
    double timed_power = 0;

    void add_drive_work(std::uint32_t boundary, double work) {
        drive_work += work;
        if (work <= hardest_work) return;
        hardest_work = work;
        hardest_drive = boundary;
    }

    [[nodiscard]] double contact_work(double duration) const {
        return power * duration / 2 - timed_power;
    }
};

}  // namespace carom::stepped
