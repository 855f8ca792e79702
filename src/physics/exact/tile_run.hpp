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
    LargeArray<Event>
        impacts;  ///< Those whose first sphere it owns, in order, by the source's slots.
    std::vector<std::uint64_t> balances;  ///< By tile.
    std::vector<double> crowding;         ///< By size class.
    bool finished = false;                ///< Not if it met a storm of impacts.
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
    };

    void run(const Job& job, const WindowPlan& plan, std::span<const std::uint32_t> members,
             TileReport& report);

private:
    void end_leg(const Job& job, std::uint32_t slot, double time, std::uint64_t cause,
                 TileReport& report) const;

    Kernel kernel_;
    Bodies bodies_;
    Region region_;
    std::vector<bool> is_own_;  // By slot.
};

}  // namespace carom::exact
