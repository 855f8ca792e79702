#include "physics/neighbors/broad_phase.hpp"

#include "base/hot.hpp"
#include "physics/contact/contact_time.hpp"

namespace carom {
namespace {

/// A sphere is listed ahead along its velocity, by at most this share of the margin.
constexpr double greatest_head_start = 0.8;

/// Searches reach the whole margin and spheres keep to this share, which absorbs rounding.
constexpr float usable_margin = 0.98F;

}  // namespace

void BroadPhase::set_world(const World& world, bool still) {
    space_ = world.space;
    gravity_ = world.gravity;
    wall_velocity_ = world.wall_velocity;
    wraps_ = any(space_.periodic);
    falls_ = gravity_ != Vec3{0};
    is_still_ = still;
    filters_ = best_filters();
}

void BroadPhase::choose_units() {
    const double duration = plan_.end - plan_.start;
    inverse_length_ = 1 / largest_part(space_.extent());
    inverse_duration_ = 1 / duration;
    travel_for_speed_ = duration * inverse_length_;
    // One side for the periodic shift, and a share for the doubles' own rounding far from 0.
    least_slack_ = static_cast<float>(1 + 0x1p-29 * largest_part(space_.low) * inverse_length_);
    sides_ = floats(space_.extent() * inverse_length_);
    periods_ = floats(mix(Vec3{HUGE_VAL}, space_.size * inverse_length_, space_.periodic));
    fall_ = floats(gravity_ * duration * travel_for_speed_ / 2.0);
    margin_ = floats(plan_.margin * inverse_length_);
    usable_margin_ = margin_ * usable_margin;

    const Vec3 narrowest =
        space_.size + min(wall_velocity_ * plan_.start, wall_velocity_ * plan_.end);
    const glm::bvec3 walled{space_.has_walls(0), space_.has_walls(1), space_.has_walls(2)};
    low_walls_ = floats(mix(Vec3{-HUGE_VAL}, Vec3{0}, walled));
    high_walls_ = floats(mix(Vec3{HUGE_VAL}, narrowest * inverse_length_, walled));
}

void BroadPhase::lay_out_levels() {
    const glm::bvec3 wraps = space_.periodic && not_(plan_.cut);
    const Vec3 far{HUGE_VAL};
    levels_.clear();
    std::uint32_t cells = 0;
    for (const WindowPlan::Level& planned : plan_.levels) {
        const Grid& grid = planned.grid;
        const Vec3 counts{grid.counts()};
        Vec3 cells_per_length = 1.0 / (grid.width() * inverse_length_);
        if (space_.dimensions == 2) cells_per_length.z = 0;
        levels_.push_back(
            {.low = floats((grid.low() - space_.low) * inverse_length_),
             .cells_per_length = floats(cells_per_length),
             .last_cell = floats(counts - 1.0),
             .counts = ints(grid.counts()),
             .wraps_below = floats(mix(-far, Vec3{0}, wraps)),
             .wraps_above = floats(mix(far, counts, wraps)),
             .open_below = floats(mix(Vec3{0}, -far, space_.periodic)),
             .open_above = floats(mix(counts, far, space_.periodic)),
             .largest_radius = static_cast<float>(planned.largest_radius * inverse_length_),
             .first_cell = std::exchange(cells, cells + grid.cell_count()),
             .end_cell = cells,
             .lookahead = planned.lookahead});
    }
    resize_anew(first_slots_, cells + 1);
}

/// Leaves in `first_slots_` where each cell ends.
void BroadPhase::count_cells() {
    std::ranges::fill(first_slots_, 0);
    for (const CellEntry& entry : unsorted_entries_) ++first_slots_[entry.cell_number];
    std::uint32_t total = 0;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        const Grid& grid = plan_.levels[level].grid;
        const std::uint32_t before = total;
        std::uint64_t cellmates = 0;
        for (std::uint32_t& count :
             std::span(first_slots_).subspan(levels_[level].first_cell, grid.cell_count())) {
            cellmates += std::uint64_t{count} * (count - 1);
            count = total += count;
        }
        levels_[level].crowding =
            static_cast<double>(cellmates) / std::max(1U, total - before) / grid.cell_volume();
    }
    first_slots_.back() = total;
}

CAROM_HOT void BroadPhase::open(const WindowPlan& plan, const Bodies& source,
                                std::span<const std::uint32_t> members, Bodies& sorted) {
    plan_ = plan;
    choose_units();
    lay_out_levels();

    const std::size_t count = members.size();
    resize_anew(unsorted_entries_, count);
    resize_anew(unsorted_images_, wraps_ ? count : 0);
    for (std::size_t i = 0; i < count; ++i)
        find_entry(source, members[i], plan_.start, unsorted_entries_[i],
                   wraps_ ? &unsorted_images_[i] : nullptr);
    count_cells();
    migrants_.reset(first_slots_.size(), count);
    resize_anew(entries_, count);
    resize_anew(images_, unsorted_images_.size());
    resize_anew(origins_, count);
    for (std::size_t i = count; i-- > 0;) {
        const std::uint32_t slot = --first_slots_[unsorted_entries_[i].cell_number];
        entries_[slot] = unsorted_entries_[i];
        if (wraps_) images_[slot] = unsorted_images_[i];
        origins_[slot] = members[i];
    }
    sorted.gather(source, origins_);

    resize_anew(float_copy_, (count + FloatBlock::lanes - 1) / FloatBlock::lanes);
    if (!float_copy_.empty()) float_copy_.back() = {};  // Its last lanes are never written.
    for (FloatBlock& block : float_copy_) block.radius.fill(hidden);
}

void BroadPhase::find_entry(const Bodies& bodies, std::uint32_t slot, double now, CellEntry& entry,
                            glm::ivec3* image) const {
    const Flight& flight = bodies.flights[slot];
    const Ball& ball = bodies.balls[slot];
    const std::uint32_t level = plan_.level_of(ball.radius);

    Vec3 anchor = flight.position;
    if (!is_still_) {
        const Vec3 limit = greatest_head_start * plan_.margin;
        const Vec3 halfway = flight.velocity_at(now, gravity_) * ((plan_.end - now) / 2);
        anchor = flight.position_at(now, gravity_) + min(max(halfway, -limit), limit);
    }
    if (image) *image = ball.image + plan_.frame.wrap(anchor);
    const Grid& grid = plan_.levels[level].grid;
    const glm::ivec3 cell = grid.cell_at(anchor);
    for (int axis = 0; axis < 3; ++axis) entry.cell[axis] = cell[axis];
    entry.cell_number = levels_[level].first_cell + grid.number_of(cell);
}

void BroadPhase::relist(const Bodies& bodies, std::uint32_t slot, double now) {
    migrants_.remove(entries_[slot].cell_number, slot);
    find_entry(bodies, slot, now, entries_[slot], wraps_ ? &images_[slot] : nullptr);
    migrants_.add(entries_[slot].cell_number, slot);
    hide(slot);
}

Region BroadPhase::path_of(const Sweep& sweep) const {
    const Vec3 corner = space_.low + widened(floats(sweep.drift)) * space_.size;
    return {corner + widened(sweep.low) / inverse_length_,
            corner + widened(sweep.high) / inverse_length_};
}

/// Ends the sweep at the sphere's cell exit, or at the end of its lookahead.
void BroadPhase::cut_short(Sweep& sweep, const Flight& flight, std::uint32_t slot) const {
    const CellEntry& entry = entries_[slot];
    const double now = sweep.from;
    const Vec3 position =
        flight.position_at(now, gravity_) - widened(floats(sweep.drift)) * space_.size;
    const Vec3 velocity = flight.velocity_at(now, gravity_);
    Region cell = plan_.levels[level_of(entry)].grid.bounds_of(entry.cell);
    double stay = std::min(levels_[level_of(entry)].lookahead, plan_.end - now);
    for (int axis = 0; axis < space_.dimensions; ++axis) {
        if (plan_.cut[axis]) {
            // A sphere that leaves the frame must be listed again, at its other end.
            cell.low[axis] = std::max(cell.low[axis], plan_.frame.low[axis]);
            cell.high[axis] = std::min(cell.high[axis], plan_.frame.high()[axis]);
        }
        for (const auto& [outward, edge] :
             {std::pair{-1.0, cell.low[axis]}, {1.0, cell.high[axis]}}) {
            if (std::isinf(edge)) continue;
            const double gap =
                outward * (edge - position[axis]) + usable_margin * plan_.margin[axis];
            stay = std::min(stay,
                            time_to_plane(gap, outward * velocity[axis], outward * gravity_[axis]));
        }
    }
    if (stay < plan_.end - now)
        sweep.cell_exit = now + stay > now ? now + stay : std::nextafter(now, never);
    sweep.probe.until = static_cast<float>((sweep.cell_exit - plan_.start) * inverse_duration_);

    // From the doubles, since the float copy's slack grows with a bullet's speed.
    stay = sweep.cell_exit - now;
    const Vec3 last = position + stay * (velocity + gravity_ * (stay / 2));
    const Vec3 sag = magnitudes(gravity_) * (stay * stay / 8);
    const Floats low = floats((min(position, last) - sag - space_.low) * inverse_length_);
    const Floats high = floats((max(position, last) + sag - space_.low) * inverse_length_);
    sweep.low = low - float_slack * (least_slack_ + absolute(low));
    sweep.high = high + float_slack * (least_slack_ + absolute(high));
}

/// The first and last cell along x; none if the first is greater.
std::pair<int, int> BroadPhase::trimmed_row(const Level& level, const Block& block, int y, int z) {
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
