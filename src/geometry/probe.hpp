#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "geometry/surface.hpp"

namespace carom::geometry {

/// In place of a part's number: all parts.
inline constexpr std::uint32_t whole = ~0U;

/// What earlier searches have learnt about a point that moves over one part of a mesh. The next is
/// quicker for it, and finds the very same.
struct Hint {
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::size_t listed = 4;

    std::uint32_t facet = none;  ///< The nearest to `center`.
    std::uint32_t node = none;   ///< The tree's lowest node over that facet, where a search starts.

    // A shortlist, which spares the search. While the point is within `radii[i]` of `center`, its
    // nearest facet is among the first i + 1 of `facets`. The radii are in the tree's unit, and are
    // all 0 if there is no list.
    Vec3 center{0};  ///< Where the point was at the last search.
    std::array<std::uint32_t, listed> facets{};
    std::array<float, listed> radii{};

    // These two tell whether a new list would last long enough to pay.
    float expected_radius = HUGE_VALF;  ///< A guess at the last of its radii.
    std::uint32_t steps = 0;            ///< Taken by the point since it was at `center`.
};

inline constexpr Hint no_hint;

/// Copies number by number. GCC would take a whole vector through the stack, and stall in reading
/// it back.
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
