#pragma once

#include <limits>

#include "physics/neighbors/cell_list.hpp"
#include "physics/neighbors/search_batch.hpp"

namespace carom {

/// Finds the spheres that one sphere may hit during a window.
///
/// It is a cell list, and rests on one rule: a sphere's centre stays within a margin around the
/// cell where it is listed. Leaving that is an event, its cell exit. The sphere is then listed
/// anew, as a migrant of the cell that it has come to, and searches again.
///
/// The `find_` functions write their results in place: copying a struct whose parts were just
/// written stalls the processor.
class BroadPhase {
public:
    /// `still` promises that no sphere moves.
    void set_world(const World& world, bool still = false);

    /// Fills `sorted` with the `members` of `source`, by cell. All start hidden from searches.
    void open(const WindowPlan& plan, const Bodies& source, std::span<const std::uint32_t> members,
              Bodies& sorted);

    [[nodiscard]] const WindowPlan& plan() const { return plan_; }
    /// For each slot, the one in `source` that it came from.
    [[nodiscard]] std::span<const std::uint32_t> origins() const { return origins_; }
    /// A size class's neighbours in a unit of volume.
    [[nodiscard]] double crowding(std::size_t level) const { return cells_.crowding(level); }
    [[nodiscard]] const FloatUnits& units() const { return units_; }

    /// Of the sphere in `slot`, if it had this flight.
    void find_sweep(const Flight& flight, const Ball& ball, std::uint32_t slot, double now,
                    Sweep& sweep) const {
        units_.find_sweep(flight, ball.radius, drift(ball, slot), now, sweep);
        if (cells_.may_end_early(slot, sweep)) [[unlikely]]
            cut_short(sweep, flight, slot);
    }
    [[nodiscard]] Sweep sweep(const Bodies& bodies, std::uint32_t slot, double now) const {
        Sweep sweep;
        find_sweep(bodies.flights[slot], bodies.balls[slot], slot, now, sweep);
        return sweep;
    }
    /// Enough for a sphere that does not move.
    [[nodiscard]] Sweep whole_sweep(const Bodies& bodies, std::uint32_t slot, double now) const {
        Sweep sweep;
        const Ball& ball = bodies.balls[slot];
        units_.find_sweep(bodies.flights[slot], ball.radius, drift(ball, slot), now, sweep);
        return sweep;
    }

    /// Lets searches find a sphere on this path.
    void show(std::uint32_t slot, const Sweep& sweep) {
        float_copy_[slot / FloatBlock::lanes].set(slot % FloatBlock::lanes, sweep.probe.path);
    }

    /// To be called when a sphere has reached its cell exit. It is then hidden.
    void relist(const Bodies& bodies, std::uint32_t slot, double now);

    /// Starts fetching what a sweep of this sphere will need.
    void warm(std::uint32_t slot) const {
        prefetch(&cells_.entry_of(slot));
        if (wraps_) prefetch(&images_[slot]);
    }
    void warm_search(const Sweep& sweep) const { cells_.warm_search(sweep); }

    /// Adds a search for the spheres that are shown and may be hit during the sweep, other than the
    /// sphere itself and its `partner`.
    void add_search(std::uint32_t slot, std::uint32_t partner, const Sweep& sweep,
                    std::uint32_t tag, SearchBatch& batch) const {
        const auto add = [&](const Probe& probe, BlockRuns runs, Ints periods) {
            batch.add({probe, runs, periods, slot, 1U << slot % FloatBlock::lanes, partner, tag});
        };
        cells_.visit_runs<false>(slot, sweep, add);
    }
    /// The first search of a window need not look at lower slots, or for migrants.
    void add_first_search(std::uint32_t slot, const Sweep& sweep, SearchBatch& batch) const {
        cells_.visit_runs<true>(slot, sweep, [&](const Probe& probe, BlockRuns runs, Ints periods) {
            batch.add({probe, runs, periods, slot, (2U << slot % FloatBlock::lanes) - 1, slot, 0});
        });
    }
    void run(SearchBatch& batch) const { batch.run(filters_.moving, float_copy_); }
    /// No later than the impact, if there is one. It may lie in the past.
    [[nodiscard]] double earliest_time(const FilterMatch& match) const {
        return units_.time_at(match.earliest);
    }
    /// From the `Flight` in a slot that a scan with these `periods` has found, to the image found.
    [[nodiscard]] glm::ivec3 shift_of(const Bodies& bodies, std::uint32_t slot,
                                      Ints periods) const {
        const Ints shift = periods - drift(bodies.balls[slot], slot);
        return {shift[0], shift[1], shift[2]};
    }

    /// One search where nothing moves, which threads may do at once. Calls `visit(other slot,
    /// shift, time)` for each sphere that is shown and may touch this one.
    template <bool IsFirst, class Visit>
    void visit_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep,
                          Visit visit) const;

private:
    static constexpr float hidden = std::numeric_limits<float>::quiet_NaN();

    /// `image` is of the box that holds the cell, and is null where nothing wraps.
    void find_entry(const Bodies& bodies, std::uint32_t slot, double now, CellList::Entry& entry,
                    glm::ivec3* image) const;
    [[nodiscard]] Ints drift(const Ball& ball, std::uint32_t slot) const {
        return wraps_ ? ints(images_[slot]) - ints(ball.image) : Ints{};
    }
    void cut_short(Sweep& sweep, const Flight& flight, std::uint32_t slot) const;

    Space space_;
    Vec3 gravity_{0};
    Vec3 wall_velocity_{0};
    bool wraps_ = false;
    bool is_still_ = false;
    Filters filters_;
    WindowPlan plan_;

    FloatUnits units_;
    CellList cells_;
    LargeArray<glm::ivec3> images_;  // Of the boxes that hold their cells, if any side wraps.
    LargeArray<FloatBlock> float_copy_;
    LargeArray<std::uint32_t> origins_;
    // Kept between windows only to spare an allocation.
    LargeArray<CellList::Entry> unsorted_entries_;
    LargeArray<glm::ivec3> unsorted_images_;
};

template <bool IsFirst, class Visit>
void BroadPhase::visit_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep,
                                  Visit visit) const {
    cells_.visit_runs<IsFirst>(slot, sweep, [&](const Probe& probe, BlockRuns runs, Ints periods) {
        constexpr std::int32_t most_in_run = most_still_blocks / 4;
        std::array<std::uint32_t, most_still_blocks + 4> blocks;
        std::array<std::uint32_t, std::size_t{most_still_blocks} * FloatBlock::lanes> passed;
        do {
            const BlockRuns part{runs.firsts,
                                 runs.sizes < most_in_run ? runs.sizes : Ints{} + most_in_run};
            const std::uint32_t count =
                filters_.still(float_copy_.data(), {blocks.data(), part.list(blocks.data())},
                               probe.path, passed.data());
            for (const std::uint32_t other : std::span(passed.data(), count))
                visit(other, shift_of(bodies, other, periods), sweep.from);
            runs = {runs.firsts + part.sizes, runs.sizes - part.sizes};
        } while (runs.size() > 0);
    });
}

}  // namespace carom
