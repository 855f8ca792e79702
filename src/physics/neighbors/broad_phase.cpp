#include "physics/neighbors/broad_phase.hpp"

#include "base/hot.hpp"
#include "physics/contact/contact_time.hpp"

namespace carom {
namespace {

/// A sphere is listed ahead along its velocity, by at most this share of the margin.
constexpr double greatest_head_start = 0.8;

}  // namespace

void BroadPhase::set_world(const World& world, bool still) {
    space_ = world.space;
    gravity_ = world.gravity;
    wall_velocity_ = world.wall_velocity;
    wraps_ = any(space_.periodic);
    is_still_ = still;
    filters_ = best_filters();
}

CAROM_HOT void BroadPhase::open(const WindowPlan& plan, const Bodies& source,
                                std::span<const std::uint32_t> members, Bodies& sorted) {
    plan_ = plan;
    units_ = FloatUnits(space_, gravity_, wall_velocity_, plan);
    cells_.lay_out(plan, space_, units_);

    const std::size_t count = members.size();
    resize_anew(unsorted_entries_, count);
    resize_anew(unsorted_images_, wraps_ ? count : 0);
    for (std::size_t i = 0; i < count; ++i) {
        source.warm(members[std::min(i + slots_fetched_ahead, count - 1)]);
        find_entry(source, members[i], plan_.start, unsorted_entries_[i],
                   wraps_ ? &unsorted_images_[i] : nullptr);
    }
    resize_anew(images_, unsorted_images_.size());
    resize_anew(origins_, count);
    cells_.sort(unsorted_entries_, [&](std::uint32_t slot, std::size_t i) {
        if (wraps_) images_[slot] = unsorted_images_[i];
        origins_[slot] = members[i];
    });
    sorted.gather(source, origins_);

    resize_anew(float_copy_, (count + FloatBlock::lanes - 1) / FloatBlock::lanes);
    if (!float_copy_.empty()) float_copy_.back() = {};  // Its last lanes are never written.
    for (FloatBlock& block : float_copy_) block.radius.fill(hidden);
}

void BroadPhase::find_entry(const Bodies& bodies, std::uint32_t slot, double now,
                            CellList::Entry& entry, glm::ivec3* image) const {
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
    entry.cell_number = cells_.first_cell_of(level) + grid.number_of(cell);
}

void BroadPhase::relist(const Bodies& bodies, std::uint32_t slot, double now) {
    CellList::Entry entry;
    find_entry(bodies, slot, now, entry, wraps_ ? &images_[slot] : nullptr);
    cells_.relist(slot, entry);
    float_copy_[slot / FloatBlock::lanes].radius[slot % FloatBlock::lanes] = hidden;
}

/// Ends the sweep at the sphere's cell exit, or at the end of its lookahead.
void BroadPhase::cut_short(Sweep& sweep, const Flight& flight, std::uint32_t slot) const {
    const WindowPlan::Level& level = plan_.levels[cells_.level_of(slot)];
    const double now = sweep.from;
    const Vec3 position =
        flight.position_at(now, gravity_) - widened(floats(sweep.drift)) * space_.size;
    const Vec3 velocity = flight.velocity_at(now, gravity_);
    Region cell = level.grid.bounds_of(cells_.entry_of(slot).cell);
    double stay = std::min(level.lookahead, plan_.end - now);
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
                outward * (edge - position[axis]) + CellList::usable_margin * plan_.margin[axis];
            stay = std::min(stay,
                            time_to_plane(gap, outward * velocity[axis], outward * gravity_[axis]));
        }
    }
    const double cell_exit = now + stay > now ? now + stay : std::nextafter(now, never);
    units_.end_sweep(sweep, stay < plan_.end - now ? cell_exit : plan_.end, position, velocity);
}

}  // namespace carom
