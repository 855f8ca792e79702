#pragma once

#include <limits>
#include <utility>

#include "physics/neighbors/migrants.hpp"
#include "physics/neighbors/shortlist.hpp"
#include "physics/neighbors/window_plan.hpp"

namespace carom {

/// Finds the spheres that one sphere may hit during a window.
///
/// It is a cell list, and rests on one rule: a sphere's centre stays within a margin around the
/// cell where it is listed. Leaving that is an event, its cell exit. The sphere is then listed
/// anew, as a migrant of the cell that it has come to, and searches again.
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

    [[nodiscard]] Sweep sweep(const Bodies& bodies, std::uint32_t slot, double now) const;
    /// Enough for a sphere that does not move.
    [[nodiscard]] Sweep whole_sweep(const Bodies& bodies, std::uint32_t slot, double now) const;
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
    /// Returns what `show_again` needs.
    float hide(std::uint32_t slot) { return std::exchange(float_radius(slot), hidden); }
    void show_again(std::uint32_t slot, float radius) { float_radius(slot) = radius; }

    /// To be called when a sphere has reached its cell exit. It is then hidden.
    void relist(const Bodies& bodies, std::uint32_t slot, double now);

    /// Starts fetching what an impact of this sphere will need.
    void warm(const Bodies& bodies, std::uint32_t slot) const {
        bodies.warm(slot);
        prefetch(&entries_[slot]);
        const FloatBlock& block = float_copy_[slot / FloatBlock::lanes];
        for (const auto* part : {&block.start[0], &block.start[2], &block.travel[1], &block.radius})
            prefetch(part);
    }

    /// Calls `visit(other slot, shift, earliest time)` for each sphere that is shown and may be hit
    /// during the sweep. The image that is hit lies `shift` periods from the other's `Flight`. The
    /// first search of a window need not look at lower slots, or for migrants.
    template <bool IsFirst, class Visit>
    void visit_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep,
                          Visit visit) const;

private:
    static constexpr float hidden = std::numeric_limits<float>::quiet_NaN();

    /// Where a sphere is listed.
    struct alignas(32) CellEntry {
        glm::ivec3 cell;
        std::uint32_t level;
        glm::ivec3 image;  ///< Of the box that holds the cell.
        std::uint32_t cell_number;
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
    [[nodiscard]] CellEntry entry_for(const Bodies& bodies, std::uint32_t slot, double now) const;
    [[nodiscard]] Ints drift(const Bodies& bodies, std::uint32_t slot) const {
        return ints(entries_[slot].image) - ints(bodies.balls[slot].image);
    }
    [[nodiscard]] float& float_radius(std::uint32_t slot) {
        return float_copy_[slot / FloatBlock::lanes].radius[slot % FloatBlock::lanes];
    }
    void cut_short(Sweep& sweep, const Bodies& bodies, std::uint32_t slot) const;
    [[nodiscard]] static std::pair<int, int> trimmed_row(const Level& level, const Block& block,
                                                         int y, int z);

    template <class Visit>
    void visit_rows(const Level& level, const Block& block, Visit visit) const;
    template <bool IsFirst, class Visit>
    void search_block(const Level& level, const Block& block, std::uint32_t slot,
                      const Probe& probe, Visit visit) const;

    Space space_;
    Vec3 gravity_{0};
    Vec3 wall_velocity_{0};
    bool wraps_ = false;
    bool falls_ = false;
    Filter filter_ = nullptr;
    WindowPlan plan_;

    // Factors into the float copy's units, and lengths in them.
    double inverse_length_ = 1;
    double inverse_duration_ = 1;
    double travel_for_speed_ = 0;
    float least_slack_ = 0;
    Floats sides_{};
    Floats fall_{};  // Over the whole window.
    Floats margin_{};
    Floats usable_margin_{};
    Floats low_walls_{};
    Floats high_walls_{};

    std::vector<Level> levels_;
    LargeArray<std::uint32_t> first_slots_;  // By cell.
    Migrants migrants_;
    LargeArray<CellEntry> entries_;
    LargeArray<FloatBlock> float_copy_;
    LargeArray<std::uint32_t> origins_;
    LargeArray<CellEntry> unsorted_entries_;  // Kept between windows only to spare an allocation.
};

/// In the coordinates of the sphere's cell. The cell exit is left at the window's end.
inline BroadPhase::Sweep BroadPhase::whole_sweep(const Bodies& bodies, std::uint32_t slot,
                                                 double now) const {
    const Flight& flight = bodies.flights[slot];
    Vec3 start = flight.position + flight.velocity * (plan_.start - flight.time);
    Vec3 velocity = flight.velocity;
    if (falls_) {
        start = flight.position_at(plan_.start, gravity_);
        velocity = flight.velocity_at(plan_.start, gravity_);
    }
    const Ints periods = wraps_ ? drift(bodies, slot) : Ints{};
    if (any_set(periods != 0)) start -= widened(floats(periods)) * space_.size;

    const Floats first = floats((start - space_.low) * inverse_length_);
    const Floats travel = floats(velocity * travel_for_speed_);
    const Floats sizes = absolute(first) + absolute(travel) + absolute(fall_);
    const float slack =
        float_slack * (least_slack_ + std::max(std::max(sizes[0], sizes[1]), sizes[2]));
    const auto from = static_cast<float>((now - plan_.start) * inverse_duration_);
    const Floats present = first + from * (travel + from * fall_);
    const Floats last = first + travel + fall_;
    const Floats spread = absolute(fall_) * ((1 - from) * (1 - from) / 4) + slack;
    const auto radius = static_cast<float>(bodies.balls[slot].radius * inverse_length_);
    return {{{first, travel, radius + slack}, from, 1},
            lesser(present, last) - spread,
            greater(present, last) + spread,
            periods,
            radius,
            now,
            plan_.end};
}

inline BroadPhase::Sweep BroadPhase::sweep(const Bodies& bodies, std::uint32_t slot,
                                           double now) const {
    Sweep sweep = whole_sweep(bodies, slot, now);
    const CellEntry& entry = entries_[slot];
    const Level& level = levels_[entry.level];
    // Floats can tell that nearly all stay in their cells. The others get a closer look.
    const Floats cell = floats(ints(entry.cell));
    const Floats low = greater(level.in_cells(sweep.low + usable_margin_), level.open_below);
    const Floats high = lesser(level.in_cells(sweep.high - usable_margin_), level.open_above);
    if (any_set((low < cell) | (high > cell + 1)) || now + level.lookahead < plan_.end) [[unlikely]]
        cut_short(sweep, bodies, slot);
    return sweep;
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

template <bool IsFirst, class Visit>
void BroadPhase::search_block(const Level& level, const Block& block, std::uint32_t slot,
                              const Probe& probe, Visit visit) const {
    Shortlist shortlist(filter_, float_copy_.data(), probe);
    // Nearly every search has at most two rows each way, which are fetched together.
    const Ints span = block.last - block.first;
    if (span[1] <= 1 && span[2] <= 1 && span[0] < Migrants::cells_at_once) {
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
        if ((IsFirst || !migrants_.are_in(rows, span[0])) &&
            shortlist.start_with(starts, ends & distinct))
            return shortlist.flush(visit);
    }
    visit_rows(level, block, [&](std::uint32_t first_cell, std::uint32_t last_cell) {
        const std::uint32_t first_slot = first_slots_[first_cell];
        shortlist.add(IsFirst ? std::max(slot + 1, first_slot) : first_slot,
                      first_slots_[last_cell + 1], visit);
        if (!IsFirst)
            migrants_.visit(first_cell, last_cell, [&](std::uint32_t migrant) {
                shortlist.add(migrant, migrant + 1, visit);
            });
    });
    shortlist.flush(visit);
}

template <bool IsFirst, class Visit>
void BroadPhase::visit_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep,
                                  Visit visit) const {
    const auto reporter = [&](Ints periods) {
        return [&, periods](FilterMatch other) {
            const Ints shift = wraps_ ? periods - drift(bodies, other.slot) : Ints{};
            visit(other.slot, glm::ivec3{shift[0], shift[1], shift[2]},
                  std::max(sweep.from, plan_.start + other.earliest * (plan_.end - plan_.start)));
        };
    };
    for (const Level& level : std::span(levels_).subspan(IsFirst ? entries_[slot].level : 0)) {
        Block block{level.in_cells(sweep.low - margin_), level.in_cells(sweep.high + margin_),
                    sweep.radius + level.largest_radius};
        const Floats low = block.core_low - block.reach * level.cells_per_length;
        const Floats high = block.core_high + block.reach * level.cells_per_length;
        if (!any_set((low < level.wraps_below) | (high >= level.wraps_above))) {
            block.first = level.cell_at(low);
            block.last = level.cell_at(high);
            search_block<IsFirst>(level, block, slot, sweep.probe, reporter(sweep.drift));
            continue;
        }
        const Ints first = level.image_at(low);
        const Ints last = level.image_at(high);
        for (Ints image = first; image[2] <= last[2];) {
            const Floats cells = floats(image) * floats(level.counts);
            Probe probe = sweep.probe;
            probe.path.start -= floats(image) * sides_;
            search_block<IsFirst>(level,
                                  {block.core_low - cells, block.core_high - cells, block.reach,
                                   level.cell_at(low - cells), level.cell_at(high - cells)},
                                  slot, probe, reporter(image + sweep.drift));
            image = image[0] < last[0]   ? image + Ints{1}
                    : image[1] < last[1] ? Ints{first[0], image[1] + 1, image[2]}
                                         : Ints{first[0], first[1], image[2] + 1};
        }
    }
}

}  // namespace carom
