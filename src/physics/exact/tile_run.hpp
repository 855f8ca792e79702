#pragma once

#include "physics/exact/kernel.hpp"
#include "physics/exact/tiling.hpp"

namespace carom::exact {

/// What a tile found by running through a window with copies of its surroundings.
///
/// Far out in the halo, copies miss impacts and go wrong. That does no harm so long as every *leg*
/// of flight that touches a tile's region is the same there as in the run of the sphere's owner:
/// any impact lies in some region, so the first error would show as a difference. Each run adds a
/// hash of its own spheres' legs to the balances of the tiles they touch, and takes the hashes of
/// its copies' legs from its own balance. The window is right if all balances come to 0.
struct TileReport {
    /// Those whose first sphere it owns, in order, by the source's slots.
    LargeArray<Event> impacts;
    LargeArray<Impact> outcomes;          ///< Beside them, if the job asks.
    std::vector<std::uint64_t> balances;  ///< By tile.
    std::vector<double> crowding;         ///< By size class.
    bool finished = false;                ///< Not if it met a storm of impacts.
    bool has_milestone = false;           ///< Its check needs the bodies, and so forbids a commit.
    std::size_t own_spheres = 0;          ///< Not the copies.
};

/// The working space for one tile at a time.
class TileRun {
public:
    /// `owners` gives the tile of each of the source's slots.
    struct Job {
        const Collider& collider;
        const Bodies& source;
        const Tiling& tiling;
        std::span<const std::uint16_t> owners;
        std::size_t tile;
        bool keeps_outcomes;
    };

    void run(const Job& job, const WindowPlan& plan, std::span<const std::uint32_t> members,
             TileReport& report);
    /// Writes its own spheres, as they ended, to the slots from `first` on.
    void hand_back(Bodies& to, std::size_t first) const;

private:
    void set_region(const Region& region, const World& world, const WindowPlan& plan);
    /// Whether a leg surely concerns no other tile: that of its own sphere deep in its region, or
    /// that of a copy far outside. It is a quick test, along the cut axes alone, that spares most
    /// legs `end_leg`.
    [[nodiscard]] bool is_private(std::uint32_t slot, double time, Vec3 gravity) const;
    void end_leg(const Job& job, std::uint32_t slot, double time, std::uint64_t cause,
                 TileReport& report) const;

    Kernel kernel_;
    Bodies bodies_;
    Region region_;
    // Where no centre can touch the outside of the region, and where it can touch the inside.
    Region core_;
    Region fringe_;
    std::vector<int> cut_axes_;
    std::vector<std::uint8_t> is_own_;  // By slot.
};

}  // namespace carom::exact
