#pragma once

#include "physics/exact/kernel.hpp"
#include "physics/exact/outcome_log.hpp"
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
    // Of the impacts whose first sphere it owns, in order: the times, and either the events by the
    // source's slots, for a replay, or what they did, for a commit.
    LargeArray<double> times;
    LargeArray<Event> events;
    OutcomeLog outcomes;
    std::vector<std::int64_t> entered;    ///< By sensor, for a commit.
    std::vector<std::uint64_t> balances;  ///< By tile.
    std::vector<double> crowding;         ///< By size class.
    bool is_orderly = false;    ///< Not if it met a storm of impacts, or one out of order.
    bool needs_replay = false;  ///< For a milestone or a hop, whose check needs the bodies.
};

/// The working space for one tile at a time.
class TileRun {
public:
    struct Job {
        const Collider& collider;
        const Bodies& source;
        const Tiling& tiling;
        std::span<const std::uint16_t> owners;  ///< The tile of each of the source's slots.
        std::size_t tile;
        double halo;
        /// For a commit, its own spheres end in the slots of `result` from `first_slot` on.
        Bodies* result;
        std::size_t first_slot;
    };

    void run(const Job& job, const WindowPlan& plan, std::span<const std::uint32_t> members,
             TileReport& report);

private:
    void set_region(const Job& job, const WindowPlan& plan);
    /// Whether a leg surely concerns no other tile: that of its own sphere deep in its region, or
    /// that of a copy far outside. It is a quick test that spares most
    /// legs `end_leg`.
    [[nodiscard]] bool is_private(std::uint32_t slot, double time, Vec3 gravity) const;
    void end_leg(const Job& job, std::uint32_t slot, double time, std::uint64_t cause,
                 TileReport& report) const;

    /// Whether a copy is too far out for an error at that time to reach the region.
    [[nodiscard]] bool is_out_of_reach(const Job& job, std::uint32_t slot, double time) const;
    void carry_out(const Job& job, const Event& event, TileReport& report);
    void find_own_slots(const Job& job);
    void run_events(const Job& job, TileReport& report);
    void end_last_legs(const Job& job, TileReport& report) const;

    Kernel kernel_;
    Bodies bodies_;
    Region region_;
    // Where no centre can touch the outside of the region, and where it can touch the inside.
    Region core_;
    Region fringe_;
    // From the region, and from the fringe, to its next periodic image.
    Vec3 gaps_{0};
    Vec3 fringe_gaps_{0};
    std::vector<std::uint8_t> is_own_;  // By slot.
    std::vector<std::uint32_t> own_slots_;
};

}  // namespace carom::exact
