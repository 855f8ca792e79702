#pragma once

#include "physics/boundaries/boundary.hpp"
#include "physics/neighbors/bodies.hpp"

namespace carom::exact {

/// Something that will happen, unless one of its spheres has an impact first.
struct Event {
    enum class Kind : std::uint8_t { cell_exit, pair, wall, obstacle };

    /// In a rank, boundaries come after every sphere.
    static constexpr std::uint32_t first_boundary = 1U << 30U;

    double time = 0;
    /// Orders simultaneous events by lasting indices rather than by slots. Cell exits have rank 0.
    std::uint64_t rank = 0;
    std::uint32_t a = 0;  ///< A slot.
    std::uint32_t b = 0;  ///< The other slot of a pair; otherwise the same as `a`.
    std::uint32_t impacts_a = 0;
    std::uint32_t impacts_b = 0;
    glm::ivec3 shift{0};  ///< Periods to the image of `b`, or of the obstacle, that is hit.
    Kind kind = Kind::cell_exit;

    /// What it hits, unless it is a pair's.
    [[nodiscard]] Boundary boundary(const World& world) const {
        return {world, static_cast<std::uint32_t>(rank) - first_boundary, shift};
    }

    [[nodiscard]] bool is_stale(const Bodies& bodies) const {
        return ((bodies.flights[a].impacts ^ impacts_a) |
                (bodies.flights[b].impacts ^ impacts_b)) != 0;
    }
};

/// A sphere is checked for a jam once in this many of its impacts.
inline constexpr std::uint32_t impacts_between_milestones = 1U << 14U;

/// Whether the impact that follows so many is one of those.
[[nodiscard]] inline bool is_milestone(std::uint32_t impacts_before) {
    return (impacts_before + 1) % impacts_between_milestones == 0;
}

[[nodiscard]] inline std::uint64_t rank_of(std::uint32_t first, std::uint32_t second) {
    return std::uint64_t{first} << 32U | second;
}

}  // namespace carom::exact
