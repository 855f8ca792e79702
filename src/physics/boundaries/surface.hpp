#pragma once

#include "physics/contact/contact_time.hpp"

namespace carom {

/// The part of a boundary that is nearest to a point.
struct Surface {
    double distance = 0;  ///< Negative for a point that lies beyond it.
    Vec3 normal{0};       ///< Of unit length, into the boundary.
    Vec3 velocity{0};
};

/// When a sphere in free flight first touches something, and how fast it is closing then.
struct Approach {
    double wait = never;
    double closing = 0;
};

}  // namespace carom
