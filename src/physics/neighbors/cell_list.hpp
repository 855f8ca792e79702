#pragma once

#include <utility>

#include "physics/neighbors/migrants.hpp"
#include "physics/neighbors/sweep.hpp"

namespace carom {

/// Which cell lists each slot during a window, and which slots a search must look at. Each size
/// class has a grid of its own, its level.
class CellList {
public:
    /// Searches reach the whole margin and spheres keep to this share, which absorbs rounding.
    static constexpr float usable_margin = 0.98F;

    /// Where a sphere is listed.
    struct alignas(16) Entry {
        glm::ivec3 cell;
        std::uint32_t cell_number;  ///< Among those of all levels.
    };

    void lay_out(const WindowPlan& plan, const Space& space, const FloatUnits& units);
    [[nodiscard]] std::uint32_t first_cell_of(std::size_t level) const {
        return levels_[level].first_cell;
    }
    /// Gives the entries slots in the order of their cells, and calls `visit(slot, place in
    /// unsorted)`.
    template <class Visit>
    void sort(std::span<const Entry> unsorted, Visit visit) {
        count_cells(unsorted);
        for (std::size_t i = unsorted.size(); i-- > 0;) {
            const std::uint32_t slot = --first_slots_[unsorted[i].cell_number];
            entries_[slot] = unsorted[i];
            visit(slot, i);
        }
    }
    /// The sphere keeps its slot, and becomes a migrant.
    void relist(std::uint32_t slot, const Entry& entry) {
        migrants_.remove(entries_[slot].cell_number, slot);
        entries_[slot] = entry;
        migrants_.add(entry.cell_number, slot);
    }

    [[nodiscard]] const Entry& entry_of(std::uint32_t slot) const { return entries_[slot]; }
    [[nodiscard]] std::size_t level_of(std::uint32_t slot) const {
        std::size_t level = 0;
        while (entries_[slot].cell_number >= levels_[level].end_cell) ++level;
        return level;
    }
    /// A size class's neighbours in a unit of volume.
    [[nodiscard]] double crowding(std::size_t level) const { return levels_[level].crowding; }

    /// Whether a sweep may leave the margin around its cell, or is longer than its level looks
    /// ahead. Floats can tell that nearly all do neither.
    [[nodiscard]] bool may_end_early(std::uint32_t slot, const Sweep& sweep) const {
        const Level& level = levels_[level_of(slot)];
        const Floats cell = floats(ints(entries_[slot].cell));
        const Floats low = greater(level.in_cells(sweep.low + usable_margin_), level.open_below);
        const Floats high = lesser(level.in_cells(sweep.high - usable_margin_), level.open_above);
        return any_set((low < cell) | (high > cell + 1)) ||
               sweep.from + level.lookahead < sweep.cell_exit;
    }

    /// Starts fetching what a search will need, among the smallest spheres.
    void warm_search(const Sweep& sweep) const;
    /// Calls `visit(probe, runs, periods)` for each scan that a search needs. The first search of a
    /// window need not look at lower slots, or for migrants.
    template <bool IsFirst, class Visit>
    void visit_runs(std::uint32_t slot, const Sweep& sweep, Visit visit) const;

private:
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
        double cell_volume;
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

    void count_cells(std::span<const Entry> unsorted);
    [[nodiscard]] static std::pair<int, int> trimmed_row(const Level& level, const Block& block,
                                                         int y, int z);

    template <class Visit>
    void visit_rows(const Level& level, const Block& block, Visit visit) const;
    template <bool IsFirst, class Visit>
    void visit_runs_in(const Level& level, const Block& block, std::uint32_t slot,
                       Visit visit) const;

    // In the float copy's units.
    Floats sides_{};
    Floats margin_{};
    Floats usable_margin_{};

    std::vector<Level> levels_;
    LargeArray<std::uint32_t> first_slots_;  // By cell.
    Migrants migrants_;
    LargeArray<Entry> entries_;  // By slot.
};

inline void CellList::warm_search(const Sweep& sweep) const {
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
void CellList::visit_rows(const Level& level, const Block& block, Visit visit) const {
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
void CellList::visit_runs_in(const Level& level, const Block& block, std::uint32_t slot,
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

template <bool IsFirst, class Visit>
void CellList::visit_runs(std::uint32_t slot, const Sweep& sweep, Visit visit) const {
    for (const Level& level : std::span(levels_).subspan(IsFirst ? level_of(slot) : 0)) {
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

}  // namespace carom
