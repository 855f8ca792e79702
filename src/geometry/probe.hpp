#pragma once

#include <cstdint>

#include "geometry/surface.hpp"

namespace carom::geometry {

struct Hint;

/// Number by number. GCC would take a whole vector through the stack, and stall in reading it back.
inline void assign(Vec3& to, const Vec3& from) {
    to.x = from.x;
    to.y = from.y;
    to.z = from.z;
}

/// A question about a point that moves step by step near one part of a shape, and its answer. Many
/// are asked at once, so that the processor can work on several at a time.
struct Probe {
    Vec3 point;
    std::uint32_t part;
    Hint* hint;  ///< The point's own, which is kept up to date.
    Clearance clearance;

    void set(const Clearance& answer) {
        clearance.distance = answer.distance;
        assign(clearance.normal, answer.normal);
    }
};

}  // namespace carom::geometry
