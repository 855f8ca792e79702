#pragma once

#include <cstdint>

namespace carom::stepped {

/// The settings of one substep.
struct Substep {
    double time = 0;  ///< On the scene's clock, at its start.
    double duration = 0;
    double usual = 0;  ///< The duration where no speed or wall cuts it short.
    double rest_speed = 0;
    double smallest_radius = 0;
    double greatest_push = 0;
};

/// What the impacts and contacts of one substep did.
struct SubstepTotals {
    std::int64_t collisions = 0;
    std::int64_t wall_collisions = 0;
    double dissipated = 0;
    double added = 0;
    double virial = 0;        ///< Σ offset · impulse, over pairs.
    double wall_impulse = 0;  ///< Along the normals.
};

/// How a substep left the contacts that carry a load.
struct Strain {
    double deepest_overlap = 0;  ///< Over the smaller diameter.
    bool any_loaded = false;
};

}  // namespace carom::stepped
