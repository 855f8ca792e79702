#pragma once

#include <vector>

#include "physics/neighbors/bodies.hpp"
#include "physics/neighbors/grid.hpp"
#include "physics/tuning.hpp"
#include "physics/world.hpp"

namespace carom {

/// Spheres of about one size share a grid, so that a giant does not widen every cell.
struct SizeClass {
    double largest_radius = 0;
    std::size_t count = 0;
    double crowding = 0;  ///< Neighbours in a unit of volume, as the last window saw them.
};

/// From small to large.
[[nodiscard]] std::vector<SizeClass> size_classes(const Bodies& bodies, const Space& space);

/// The scales of a window, which all of its tiles share.
struct WindowScale {
    double start = 0;
    double end = 0;
    double speed = 0;    ///< Typical, along one axis.
    double travel = 0;   ///< Likewise, during the window.
    double impacts = 0;  ///< Of a sphere during the window, by kinetic theory.
    Vec3 margin{0};      ///< How far a centre may stray from its cell.
    double radius = 0;   ///< Of the commonest size class.
    Region occupied;     ///< Where nearly all spheres are.
};

/// Chooses the window from the density and the speeds.
[[nodiscard]] WindowScale scale_window(const Bodies& bodies, std::span<const SizeClass> classes,
                                       const World& world, double start, const Tuning& tuning);

/// Stretches or shortens a window a little, so that a whole number of them reach `until`. It keeps
/// at least the share `shortest` of its length.
[[nodiscard]] WindowScale fitted_to(double until, WindowScale scale, double shortest);

/// The part of the box that a window covers: all of it, or a tile and its halo.
struct Coverage {
    Region region;
    double share = 1;  ///< Of the spheres.
    /// Periodic axes along which the region is less than a period. The grid does not wrap there.
    glm::bvec3 cut{false};
};

struct WindowPlan : WindowScale {
    struct Level {
        double largest_radius;
        Grid grid;
        /// How far ahead it searches. A giant is hit so often by small spheres that a search over
        /// the whole window would find little but events that go stale.
        double lookahead;
    };

    Space frame;  ///< The period in which spheres are listed.
    glm::bvec3 cut{false};
    std::vector<Level> levels;  ///< One for each size class.
    /// Whether two spheres that part could meet again across a side, both still in their cells.
    bool has_narrow_period = false;

    [[nodiscard]] std::uint32_t level_of(double sphere_radius) const {
        std::uint32_t level = 0;
        while (sphere_radius > levels[level].largest_radius) ++level;
        return level;
    }
};

[[nodiscard]] WindowPlan plan_window(const WindowScale& scale, std::span<const SizeClass> classes,
                                     const Space& space, const Coverage& coverage,
                                     const Tuning& tuning);

/// A window over all the bodies from time 0, with no earlier one to learn from.
[[nodiscard]] WindowPlan plan_first_window(const Bodies& bodies, const World& world,
                                           const Tuning& tuning = {});

}  // namespace carom
