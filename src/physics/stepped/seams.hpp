#pragma once

#include <optional>

#include "physics/stepped/assembly.hpp"

// Where two boundaries meet, or two parts of one obstacle, a sphere has a ghost on each. These keep
// it from feeling the seam, or the same surface twice.

namespace carom::stepped {

/// The numbers of a sphere's pairs with boundaries, from the first to the one past the last, given
/// one of them.
[[nodiscard]] inline std::pair<std::uint32_t, std::uint32_t> boundary_pairs_around(
    const Assembly& assembly, std::uint32_t number) {
    const std::uint32_t slot = assembly.pairs[number].a;
    std::uint32_t first = number;
    std::uint32_t end = number + 1;
    while (first > assembly.sphere_pairs() && assembly.pairs[first - 1].a == slot) --first;
    while (end < assembly.pairs.size() && assembly.pairs[end].a == slot) ++end;
    return {first, end};
}

/// Whether the sphere of this pair has no other with a boundary, and so lies near no seam.
[[nodiscard]] inline bool is_only_ghost(const Assembly& assembly, std::uint32_t number) {
    const auto [first, end] = boundary_pairs_around(assembly, number);
    return end - first == 1;
}

/// Where two boundaries meet flush, the edge of one lies in the face of the other, and is not there
/// for a sphere. If that is so for the pair `number`, this returns the sphere's pair with the face.
/// `surface_of(pair)` gives a boundary as the sphere sees it.
template <class SurfaceOf>
[[nodiscard]] std::optional<std::uint32_t> find_cover(const Assembly& assembly,
                                                      std::uint32_t number, SurfaceOf surface_of) {
    // In radii.
    constexpr double flush = 1e-5;
    constexpr double tie = 1e-9;
    const auto [first, end] = boundary_pairs_around(assembly, number);
    if (end - first == 1) return std::nullopt;
    const double radius = assembly.bodies[assembly.pairs[number].a].radius;
    const Ghost& own = assembly.ghost_of(assembly.pairs[number]);
    const Surface edge = surface_of(assembly.pairs[number]);
    // Of two parts that share an edge, the earlier must take it, whatever the rounding.
    const auto rank = [&, start = first](const Ghost& ghost, double distance, std::uint32_t pair) {
        return std::pair{distance + (ghost.is_convex() ? 0 : tie * radius * (pair - start)), pair};
    };
    std::pair nearest = rank(own, edge.distance, number);
    for (std::uint32_t other = first; other < end; ++other) {
        if (other == number) continue;
        const Ghost& ghost = assembly.ghost_of(assembly.pairs[other]);
        const Surface face = surface_of(assembly.pairs[other]);
        // In a smooth hollow, the next part's edge lies a little above the face's plane.
        const double cosine = dot(edge.normal, face.normal);
        const bool may_curve = !own.is_convex() && ghost.boundary == own.boundary;
        if (edge.distance * (may_curve ? (1 + cosine) / 2 : cosine) >=
            face.distance - flush * radius)
            nearest = std::min(nearest, rank(ghost, face.distance, other));
    }
    return nearest.second == number ? std::nullopt : std::optional(nearest.second);
}

/// What one part bears of a sphere's overlap with its obstacle.
struct OverlapShare {
    std::uint32_t pair;
    Vec3 normal;
    double overlap;
    double share = 0;
};

/// A sphere in a shallow crease touches two parts, and two springs would be twice as stiff as one
/// face. So this draws the ghosts of one obstacle's parts back until they share the overlap, the
/// more so the more their normals are alike. The force then passes smoothly from part to part.
/// The pairs from `first` to `end` are those of one sphere with boundaries.
void share_overlaps(Assembly& assembly, const World& world, std::uint32_t first, std::uint32_t end,
                    std::vector<OverlapShare>& scratch);

/// Whether the pair `number` has a share of an overlap beside another part of its obstacle.
[[nodiscard]] bool shares_load(const Assembly& assembly, std::uint32_t number);

/// If the part of the pair `number` has no share of the overlap, a neighbouring one that has.
[[nodiscard]] std::optional<std::uint32_t> find_bearer(const Assembly& assembly,
                                                       std::uint32_t number);

}  // namespace carom::stepped
