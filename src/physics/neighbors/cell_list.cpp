#include "physics/neighbors/cell_list.hpp"

namespace carom {

void CellList::lay_out(const WindowPlan& plan, const Space& space, const FloatUnits& units) {
    sides_ = floats(space.extent() * units.per_length());
    margin_ = floats(plan.margin * units.per_length());
    usable_margin_ = margin_ * usable_margin;

    const glm::bvec3 wraps = space.periodic && not_(plan.cut);
    const Vec3 far{HUGE_VAL};
    levels_.clear();
    std::uint32_t cells = 0;
    for (const WindowPlan::Level& planned : plan.levels) {
        const Grid& grid = planned.grid;
        const Vec3 counts{grid.counts()};
        Vec3 cells_per_length = 1.0 / (grid.width() * units.per_length());
        if (space.dimensions == 2) cells_per_length.z = 0;
        levels_.push_back(
            {.low = units.point(grid.low()),
             .cells_per_length = floats(cells_per_length),
             .last_cell = floats(counts - 1.0),
             .counts = ints(grid.counts()),
             .wraps_below = floats(mix(-far, Vec3{0}, wraps)),
             .wraps_above = floats(mix(far, counts, wraps)),
             .open_below = floats(mix(Vec3{0}, -far, space.periodic)),
             .open_above = floats(mix(counts, far, space.periodic)),
             .largest_radius = static_cast<float>(planned.largest_radius * units.per_length()),
             .first_cell = std::exchange(cells, cells + grid.cell_count()),
             .end_cell = cells,
             .lookahead = planned.lookahead,
             .cell_volume = grid.cell_volume()});
    }
    resize_anew(first_slots_, cells + 1);
}

/// Leaves in `first_slots_` where each cell ends.
void CellList::count_cells(std::span<const Entry> unsorted) {
    migrants_.reset(first_slots_.size(), unsorted.size());
    resize_anew(entries_, unsorted.size());
    std::ranges::fill(first_slots_, 0);
    for (const Entry& entry : unsorted) ++first_slots_[entry.cell_number];
    std::uint32_t total = 0;
    for (Level& level : levels_) {
        const std::uint32_t before = total;
        std::uint64_t cellmates = 0;
        for (std::uint32_t& count :
             std::span(first_slots_).first(level.end_cell).subspan(level.first_cell)) {
            cellmates += std::uint64_t{count} * (count - 1);
            count = total += count;
        }
        level.crowding =
            static_cast<double>(cellmates) / std::max(1U, total - before) / level.cell_volume;
    }
    first_slots_.back() = total;
}

/// The first and last cell along x; none if the first is greater.
std::pair<int, int> CellList::trimmed_row(const Level& level, const Block& block, int y, int z) {
    const Floats cell = floats(Ints{0, y, z});
    const Floats cells = greater(greater(cell - greater(block.core_high, level.open_below),
                                         lesser(block.core_low, level.open_above) - cell - 1),
                                 Floats{});
    const Floats gap = cells > 0 ? cells / level.cells_per_length : Floats{};
    const float spare = block.reach * block.reach - gap[1] * gap[1] - gap[2] * gap[2];
    if (spare < 0) return {1, 0};
    const Floats half = std::sqrt(spare) * level.cells_per_length;
    return {level.cell_at(block.core_low - half)[0], level.cell_at(block.core_high + half)[0]};
}

}  // namespace carom
