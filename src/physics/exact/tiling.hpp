#pragma once

#include <bit>
#include <optional>

#include "physics/neighbors/window_plan.hpp"

namespace carom::exact {

/// Cuts all of space into tiles, by planes along the axes, so that each holds about as many
/// spheres.
class Tiling {
public:
    struct Demands {
        double largest_radius;
        double halo;
        int threads;
        bool commits;  ///< Or else the impacts are replayed.
    };

    /// The tiling that gets through a window soonest, if any beats going without.
    [[nodiscard]] static std::optional<Tiling> choose(const Bodies& bodies, const Space& space,
                                                      const WindowScale& scale,
                                                      const Demands& demands, const Tuning& tuning);

    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(counts_.x) * counts_.y * counts_.z;
    }
    /// Outer tiles reach to infinity, except along a periodic axis that is cut.
    [[nodiscard]] Region region(std::size_t tile) const;
    /// What a window must cover for a tile and its halo.
    [[nodiscard]] Coverage coverage(std::size_t tile, const Region& occupied, double halo) const;

    /// Whether all of a region is within `depth` of one cut.
    [[nodiscard]] bool lies_in_seam(const Region& region, double depth) const;

    /// Whether a tile sees the impacts in a region. It sees none across the ends of its frame,
    /// which is a period with the tile in the middle.
    [[nodiscard]] bool lies_in_frame(const Region& inner, std::size_t tile) const;

    /// The point must lie in the box along periodic axes.
    [[nodiscard]] std::size_t tile_at(Vec3 point) const {
        glm::ivec3 place{0};
        for (int axis = 0; axis < 3; ++axis) {
            for (int cut = 1; cut < counts_[axis]; ++cut)
                place[axis] += point[axis] >= cuts_[axis][cut] ? 1 : 0;
        }
        return number_of(place);
    }

    /// Calls `visit(tile)` once for each tile that meets the region or a periodic image of it.
    template <class Visit>
    void visit_tiles(const Region& region, Visit visit) const {
        visit_places({slabs_meeting(region, 0), slabs_meeting(region, 1), slabs_meeting(region, 2)},
                     [&](int x, int y, int z) {
                         visit(number_of({x, y, z}));
                     });
    }

    /// Calls `visit(tile)` once for each tile within `reach` of a point in the box, or of its
    /// image.
    template <class Visit>
    void visit_tiles_near(Vec3 point, double reach, Visit visit) const {
        std::array<std::array<double, most_slabs>, 3> squares;  // Of the distance to each slab.
        const auto slabs_near = [&](int axis, double place) {
            unsigned slabs = 0;
            for (int slab = 0; slab < counts_[axis]; ++slab) {
                const double low = cuts_[axis][slab];
                const double high = cuts_[axis][slab + 1];
                double outside = std::max(low - place, place - high);
                if (cut_periods_[axis])
                    outside = std::min(outside, space_.size[axis] - (high - low) - outside);
                outside = std::max(outside, 0.0);
                squares[axis][slab] = outside * outside;
                slabs |= unsigned{outside <= reach} << slab;
            }
            return slabs;
        };
        visit_places({slabs_near(0, point.x), slabs_near(1, point.y), slabs_near(2, point.z)},
                     [&](int x, int y, int z) {
                         if (squares[0][x] + squares[1][y] + squares[2][z] <= reach * reach)
                             visit(number_of({x, y, z}));
                     });
    }

private:
    static constexpr int most_slabs = 16;

    /// Each slab but the last gets the share `1 / slabs` of the spheres.
    Tiling(const Bodies& bodies, const Space& space, glm::ivec3 counts, Vec3 slabs);

    [[nodiscard]] std::size_t number_of(glm::ivec3 place) const {
        return (place.z * counts_.y + place.y) * counts_.x + place.x;
    }
    /// Calls `visit(x, y, z)` for each choice of one slab from each axis's bits.
    template <class Visit>
    static void visit_places(std::array<unsigned, 3> slabs, Visit visit) {
        for (unsigned z = slabs[2]; z != 0; z &= z - 1) {
            for (unsigned y = slabs[1]; y != 0; y &= y - 1) {
                for (unsigned x = slabs[0]; x != 0; x &= x - 1)
                    visit(std::countr_zero(x), std::countr_zero(y), std::countr_zero(z));
            }
        }
    }
    /// Between the nearest images, if the axis is a cut period.
    [[nodiscard]] double distance_along(int axis, double a, double b) const;
    /// A bit for each.
    [[nodiscard]] unsigned slabs_meeting(const Region& region, int axis) const;

    Space space_;
    glm::ivec3 counts_;
    glm::bvec3 cut_periods_;
    std::array<std::array<double, most_slabs + 1>, 3> cuts_{};
};

[[nodiscard]] inline bool lies_within(const Region& inner, const Region& outer) {
    const Vec3 room = min(inner.low - outer.low, outer.high - inner.high);
    return std::min(std::min(room.x, room.y), room.z) > 0;
}

}  // namespace carom::exact
