#pragma once

#include <limits>
#include <utility>

#include "physics/neighbors/migrants.hpp"
#include "physics/neighbors/search_batch.hpp"
#include "physics/neighbors/window_plan.hpp"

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
    /// A part of a sphere's path.
    struct Sweep {
        Probe probe;
        // A box that holds the centre, and the radius, in the float copy's units.
        Floats low;
        Floats high;
        Ints drift;  ///< Periods from the box of its `Flight` to the box of its cell.
        float radius;
        double from;
        double cell_exit;
    };

    /// A box that holds two spheres during their sweeps, in the float copy's units.
    struct Bounds {
        Floats center;
        Floats half;

        [[nodiscard]] static Bounds around(const Sweep& a, const Sweep& b) {
            const Floats low = lesser(a.low - a.radius, b.low - b.radius);
            const Floats high = greater(a.high + a.radius, b.high + b.radius);
            return {(low + high) / 2, (high - low) / 2};
        }
    };

    /// `still` promises that no sphere moves.
    void set_world(const World& world, bool still = false);

    /// Fills `sorted` with the `members` of `source`, by cell. All start hidden from searches.
    void open(const WindowPlan& plan, const Bodies& source, std::span<const std::uint32_t> members,
              Bodies& sorted);

    [[nodiscard]] const WindowPlan& plan() const { return plan_; }
    /// For each slot, the one in `source` that it came from.
    [[nodiscard]] std::span<const std::uint32_t> origins() const { return origins_; }
    /// A size class's neighbours in a unit of volume.
    [[nodiscard]] double crowding(std::size_t level) const { return levels_[level].crowding; }

    /// Of the sphere in `slot`, if it had this flight.
    void find_sweep(const Flight& flight, const Ball& ball, std::uint32_t slot, double now,
                    Sweep& sweep) const;
    [[nodiscard]] Sweep sweep(const Bodies& bodies, std::uint32_t slot, double now) const {
        Sweep sweep;
        find_sweep(bodies.flights[slot], bodies.balls[slot], slot, now, sweep);
        return sweep;
    }
    /// Enough for a sphere that does not move.
    [[nodiscard]] Sweep whole_sweep(const Bodies& bodies, std::uint32_t slot, double now) const {
        Sweep sweep;
        find_whole_sweep(bodies.flights[slot], bodies.balls[slot], slot, now, sweep);
        return sweep;
    }
    [[nodiscard]] bool are_apart(const Bounds& a, const Bounds& b) const {
        const Floats distance = absolute(a.center - b.center);
        return any_set(lesser(distance, periods_ - distance) > a.half + b.half);
    }
    /// The sweep's box, in the coordinates of the sphere's `Flight`.
    [[nodiscard]] Region path_of(const Sweep& sweep) const;
    [[nodiscard]] bool nears_wall(const Sweep& sweep) const {
        return any_set((sweep.low - sweep.radius < low_walls_) |
                       (sweep.high + sweep.radius > high_walls_));
    }

    /// Lets searches find a sphere on this path.
    void show(std::uint32_t slot, const Sweep& sweep) {
        float_copy_[slot / FloatBlock::lanes].set(slot % FloatBlock::lanes, sweep.probe.path);
    }
    void hide(std::uint32_t slot) {
        float_copy_[slot / FloatBlock::lanes].radius[slot % FloatBlock::lanes] = hidden;
    }

    /// To be called when a sphere has reached its cell exit. It is then hidden.
    void relist(const Bodies& bodies, std::uint32_t slot, double now);

    /// Starts fetching what a sweep of this sphere will need.
    void warm(std::uint32_t slot) const {
        prefetch(&entries_[slot]);
        if (wraps_) prefetch(&images_[slot]);
    }
    /// Likewise for a search, among the smallest spheres.
    void warm_search(const Sweep& sweep) const;

    /// Adds a search for the spheres that are shown and may be hit during the sweep, other than the
    /// sphere itself and its `partner`.
    void add_search(std::uint32_t slot, std::uint32_t partner, const Sweep& sweep,
                    std::uint32_t tag, SearchBatch& batch) const {
        visit_runs<false>(slot, sweep, [&](const Probe& probe, BlockRuns runs, Ints periods) {
            batch.add({probe, runs, periods, slot, 1U << slot % FloatBlock::lanes, partner, tag});
        });
    }
    /// The first search of a window need not look at lower slots, or for migrants.
    void add_first_search(std::uint32_t slot, const Sweep& sweep, SearchBatch& batch) const {
        visit_runs<true>(slot, sweep, [&](const Probe& probe, BlockRuns runs, Ints periods) {
            batch.add({probe, runs, periods, slot, (2U << slot % FloatBlock::lanes) - 1, slot, 0});
        });
    }
    void run(SearchBatch& batch) const { batch.run(filters_.moving, float_copy_); }
    /// No later than the impact, if there is one. It may lie in the past.
    [[nodiscard]] double earliest_time(const FilterMatch& match) const {
        return plan_.start + match.earliest * (plan_.end - plan_.start);
    }
    /// From the `Flight` in a slot that a scan with these `periods` has found, to the image found.
    [[nodiscard]] glm::ivec3 shift_of(const Bodies& bodies, std::uint32_t slot,
                                      Ints periods) const {
        const Ints shift = wraps_ ? periods - drift(bodies.balls[slot], slot) : Ints{};
        return {shift[0], shift[1], shift[2]};
    }

    /// One search where nothing moves, which threads may do at once. Calls `visit(other slot,
    /// shift, time)` for each sphere that is shown and may touch this one.
    template <bool IsFirst, class Visit>
    void visit_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep,
                          Visit visit) const;

private:
    static constexpr float hidden = std::numeric_limits<float>::quiet_NaN();

    /// Where a sphere is listed.
    struct alignas(16) CellEntry {
        glm::ivec3 cell;
        std::uint32_t cell_number;  ///< Among those of all levels.
    };

    /// One size class's grid, in the float copy's units.
    struct Level {
        Floats low;
        Floats cells_per_length;
        Floats last_cell;
        Ints counts;
        // In cells, and infinite along other axes: the ends of a period, and of a grid whose outer
        // cells have no end.
        Floats wraps_below;
        Floats wraps_above;
        Floats open_below;
        Floats open_above;
        float largest_radius;
        std::uint32_t first_cell;
        std::uint32_t end_cell;
        double lookahead;
        double crowding;

        [[nodiscard]] Floats in_cells(Floats point) const {
            return (point - low) * cells_per_length;
        }
        [[nodiscard]] Ints cell_at(Floats place) const {
            return truncated(clamped(place, Floats{}, last_cell));
        }
        [[nodiscard]] Ints image_at(Floats place) const {
            const Floats periods = wraps_below == 0 ? place / wraps_above : Floats{};
            return truncated(periods) + (periods < floats(truncated(periods)));  // True is −1.
        }
    };

    /// The cells within `reach` of a core, which is given in cells.
    struct Block {
        Floats core_low;
        Floats core_high;
        float reach;
        Ints first;
        Ints last;
    };

    void choose_units();
    void lay_out_levels();
    void count_cells();
    /// `image` is of the box that holds the cell, and is null where nothing wraps.
    void find_entry(const Bodies& bodies, std::uint32_t slot, double now, CellEntry& entry,
                    glm::ivec3* image) const;
    [[nodiscard]] std::size_t level_of(const CellEntry& entry) const {
        std::size_t level = 0;
        while (entry.cell_number >= levels_[level].end_cell) ++level;
        return level;
    }
    [[nodiscard]] Ints drift(const Ball& ball, std::uint32_t slot) const {
        return ints(images_[slot]) - ints(ball.image);
    }
    void find_whole_sweep(const Flight& flight, const Ball& ball, std::uint32_t slot, double now,
                          Sweep& sweep) const;
    void cut_short(Sweep& sweep, const Flight& flight, std::uint32_t slot) const;
    [[nodiscard]] static std::pair<int, int> trimmed_row(const Level& level, const Block& block,
                                                         int y, int z);

    template <class Visit>
    void visit_rows(const Level& level, const Block& block, Visit visit) const;
    template <bool IsFirst, class Visit>
    void visit_runs_in(const Level& level, const Block& block, std::uint32_t slot,
                       Visit visit) const;
    template <bool IsFirst, class Visit>
    void visit_runs(std::uint32_t slot, const Sweep& sweep, Visit visit) const;

    Space space_;
    Vec3 gravity_{0};
    Vec3 wall_velocity_{0};
    bool wraps_ = false;
    bool falls_ = false;
    bool is_still_ = false;
    Filters filters_;
    WindowPlan plan_;

    // Factors into the float copy's units, and lengths in them.
    double inverse_length_ = 1;
    double inverse_duration_ = 1;
    double travel_for_speed_ = 0;
    float least_slack_ = 0;
    Floats sides_{};
    Floats periods_{};  // Infinite along other axes.
    Floats fall_{};     // Over the whole window.
    Floats margin_{};
    Floats usable_margin_{};
    Floats low_walls_{};
    Floats high_walls_{};

    std::vector<Level> levels_;
    LargeArray<std::uint32_t> first_slots_;  // By cell.
    Migrants migrants_;
    LargeArray<CellEntry> entries_;
    LargeArray<glm::ivec3> images_;  // Of the boxes that hold their cells, if any side wraps.
    LargeArray<FloatBlock> float_copy_;
    LargeArray<std::uint32_t> origins_;
    // Kept between windows only to spare an allocation.
    LargeArray<CellEntry> unsorted_entries_;
    LargeArray<glm::ivec3> unsorted_images_;
};

/// In the coordinates of the sphere's cell. The cell exit is left at the window's end.
inline void BroadPhase::find_whole_sweep(const Flight& flight, const Ball& ball, std::uint32_t slot,
                                         double now, Sweep& sweep) const {
    const double elapsed = plan_.start - flight.time;
    Doubles velocity{flight.velocity.x, flight.velocity.y, flight.velocity.z};
    Doubles start =
        Doubles{flight.position.x, flight.position.y, flight.position.z} + velocity * elapsed;
    if (falls_) {
        const Doubles gain = Doubles{gravity_.x, gravity_.y, gravity_.z} * elapsed;
        start += gain * (elapsed / 2);
        velocity += gain;
    }
    Ints periods{};
    if (wraps_) {
        periods = drift(ball, slot);
        start -= __builtin_convertvector(periods, Doubles) *
                 Doubles{space_.size.x, space_.size.y, space_.size.z};
    }
    start -= Doubles{space_.low.x, space_.low.y, space_.low.z};

    const Floats first = __builtin_convertvector(start * inverse_length_, Floats);
    const Floats travel = __builtin_convertvector(velocity * travel_for_speed_, Floats);
    const Floats sizes = absolute(first) + absolute(travel) + absolute(fall_);
    const float slack =
        float_slack * (least_slack_ + std::max(std::max(sizes[0], sizes[1]), sizes[2]));
    const auto from = static_cast<float>((now - plan_.start) * inverse_duration_);
    const Floats present = first + from * (travel + from * fall_);
    const Floats last = first + travel + fall_;
    const Floats spread = absolute(fall_) * ((1 - from) * (1 - from) / 4) + slack;
    const auto radius = static_cast<float>(ball.radius * inverse_length_);
    sweep.probe.path.start = first;
    sweep.probe.path.travel = travel;
    sweep.probe.path.radius = radius + slack;
    sweep.probe.from = from;
    sweep.probe.until = 1;
    sweep.low = lesser(present, last) - spread;
    sweep.high = greater(present, last) + spread;
    sweep.drift = periods;
    sweep.radius = radius;
    sweep.from = now;
    sweep.cell_exit = plan_.end;
}

inline void BroadPhase::find_sweep(const Flight& flight, const Ball& ball, std::uint32_t slot,
                                   double now, Sweep& sweep) const {
    find_whole_sweep(flight, ball, slot, now, sweep);
    const CellEntry& entry = entries_[slot];
    const Level& level = levels_[level_of(entry)];
    // Floats can tell that nearly all stay in their cells. The others get a closer look.
    const Floats cell = floats(ints(entry.cell));
    const Floats low = greater(level.in_cells(sweep.low + usable_margin_), level.open_below);
    const Floats high = lesser(level.in_cells(sweep.high - usable_margin_), level.open_above);
    if (any_set((low < cell) | (high > cell + 1)) || now + level.lookahead < plan_.end) [[unlikely]]
        cut_short(sweep, flight, slot);
}

inline void BroadPhase::warm_search(const Sweep& sweep) const {
    const Level& level = levels_.front();
    const Ints cell =
        level.cell_at(level.in_cells(sweep.low - margin_ - (sweep.radius + level.largest_radius)));
    const std::size_t row = level.counts[0];
    const std::size_t layer = row * level.counts[1];
    const std::size_t first = cell[2] * layer + cell[1] * row + cell[0] + 4;
    for (const std::size_t number : {first, first + row, first + layer, first + layer + row})
        prefetch(&first_slots_[std::min(number, first_slots_.size() - 1)]);
}

/// Calls `visit(first cell, last cell)` for each row of the block that the search can reach.
template <class Visit>
void BroadPhase::visit_rows(const Level& level, const Block& block, Visit visit) const {
    // A giant's search is mostly corners, which are worth cutting off.
    const bool trims = block.last[1] - block.first[1] > 3;
    for (int z = block.first[2]; z <= block.last[2]; ++z) {
        std::uint32_t row =
            level.first_cell + (z * level.counts[1] + block.first[1]) * level.counts[0];
        for (int y = block.first[1]; y <= block.last[1]; ++y, row += level.counts[0]) {
            const auto [first_x, last_x] = trims
                                               ? trimmed_row(level, block, y, z)
                                               : std::pair<int, int>{block.first[0], block.last[0]};
            if (!trims || first_x <= last_x) visit(row + first_x, row + last_x);
        }
    }
}

/// Calls `visit(runs)` with the float copy's blocks that hold the spheres of those cells.
template <bool IsFirst, class Visit>
void BroadPhase::visit_runs_in(const Level& level, const Block& block, std::uint32_t slot,
                               Visit visit) const {
    // Nearly every search has at most two rows each way, which are fetched together.
    const Ints span = block.last - block.first;
    const bool is_usual = span[1] <= 1 && span[2] <= 1 && span[0] < Migrants::cells_at_once;
    if (is_usual) [[likely]] {
        const std::uint32_t first =
            level.first_cell +
            (block.first[2] * level.counts[1] + block.first[1]) * level.counts[0] + block.first[0];
        const Ints rows = static_cast<std::int32_t>(first) +
                          (Ints{0, -1, 0, -1} & span[1] * level.counts[0]) +
                          (Ints{0, 0, -1, -1} & span[2] * level.counts[0] * level.counts[1]);
        const auto slots_at = [&](const std::uint32_t* slots) {
            return Ints{static_cast<std::int32_t>(slots[rows[0]]),
                        static_cast<std::int32_t>(slots[rows[1]]),
                        static_cast<std::int32_t>(slots[rows[2]]),
                        static_cast<std::int32_t>(slots[rows[3]])};
        };
        Ints starts = slots_at(first_slots_.data());
        const Ints ends = slots_at(first_slots_.data() + span[0] + 1);
        if (IsFirst)
            starts = starts > static_cast<std::int32_t>(slot)
                         ? starts
                         : static_cast<std::int32_t>(slot) + Ints{1, 1, 1, 1};
        const Ints distinct = (Ints{0, 1, 0, 1} <= span[1]) & (Ints{0, 0, 1, 1} <= span[2]);
        visit(BlockRuns::holding(starts, ends & distinct));
        if (IsFirst || !migrants_.are_in(rows, span[0])) [[likely]]
            return;
    }
    Ints starts{};
    Ints ends{};
    const auto add = [&](std::int32_t start, std::int32_t end) {
        if (ends[3] != 0) visit(BlockRuns::holding(starts, std::exchange(ends, Ints{})));
        starts = Ints{start, starts[0], starts[1], starts[2]};
        ends = Ints{end, ends[0], ends[1], ends[2]};
    };
    visit_rows(level, block, [&](std::uint32_t first_cell, std::uint32_t last_cell) {
        if (!is_usual)
            add(std::max(IsFirst ? slot + 1 : 0, first_slots_[first_cell]),
                first_slots_[last_cell + 1]);
        if (!IsFirst)
            migrants_.visit(first_cell, last_cell,
                            [&](std::uint32_t migrant) { add(migrant, migrant + 1); });
    });
    visit(BlockRuns::holding(starts, ends));
}

/// Calls `visit(probe, runs, periods)` for each scan that a search needs.
template <bool IsFirst, class Visit>
void BroadPhase::visit_runs(std::uint32_t slot, const Sweep& sweep, Visit visit) const {
    for (const Level& level : std::span(levels_).subspan(IsFirst ? level_of(entries_[slot]) : 0)) {
        Block block{level.in_cells(sweep.low - margin_), level.in_cells(sweep.high + margin_),
                    sweep.radius + level.largest_radius};
        const Floats low = block.core_low - block.reach * level.cells_per_length;
        const Floats high = block.core_high + block.reach * level.cells_per_length;
        if (!any_set((low < level.wraps_below) | (high >= level.wraps_above))) {
            block.first = level.cell_at(low);
            block.last = level.cell_at(high);
            visit_runs_in<IsFirst>(level, block, slot,
                                   [&](BlockRuns runs) { visit(sweep.probe, runs, sweep.drift); });
            continue;
        }
        const Ints first = level.image_at(low);
        const Ints last = level.image_at(high);
        for (Ints image = first; image[2] <= last[2];) {
            const Floats cells = floats(image) * floats(level.counts);
            Probe probe = sweep.probe;
            probe.path.start -= floats(image) * sides_;
            visit_runs_in<IsFirst>(
                level,
                {block.core_low - cells, block.core_high - cells, block.reach,
                 level.cell_at(low - cells), level.cell_at(high - cells)},
                slot, [&](BlockRuns runs) { visit(probe, runs, image + sweep.drift); });
            image = image[0] < last[0]   ? image + Ints{1}
                    : image[1] < last[1] ? Ints{first[0], image[1] + 1, image[2]}
                                         : Ints{first[0], first[1], image[2] + 1};
        }
    }
}

template <bool IsFirst, class Visit>
void BroadPhase::visit_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep,
                                  Visit visit) const {
    visit_runs<IsFirst>(slot, sweep, [&](const Probe& probe, BlockRuns runs, Ints periods) {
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
