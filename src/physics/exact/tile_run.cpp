#include "physics/exact/tile_run.hpp"

#include "base/hot.hpp"

namespace carom::exact {
namespace {

/// A window holds about one event for each sphere.
constexpr std::size_t most_events_a_sphere = 8;

// An error needs a chain of impacts to spread, and so a halo may narrow as the time runs out.
// These are shares of its full depth.
constexpr double least_halo_share = 0.4;
constexpr double halo_narrowing = 0.7;

/// Makes room for the usual number of impacts, since growing would copy them.
void clear(TileReport& report, const TileRun::Job& job, std::size_t own_spheres) {
    const auto empty = [&](auto& array, bool is_used) {
        array.clear();
        if (!is_used) {
            array.shrink_to_fit();
        } else if (array.capacity() < own_spheres / 2) {
            array.reserve(own_spheres);
        }
    };
    empty(report.times, true);
    empty(report.events, !job.result);
    if (job.result) {
        report.outcomes.clear(own_spheres);
    } else {
        report.outcomes = {};
    }
    report.entered.assign(job.collider.world.sensors.size(), 0);
    report.balances.assign(job.tiling.size(), 0);
    report.is_orderly = true;
    report.needs_replay = false;
}

std::uint64_t hash_of(const Flight& flight, double end, std::uint64_t cause) {
    std::uint64_t hash = rank_of(flight.index, flight.impacts);
    for (const double number :
         {flight.position.x, flight.position.y, flight.position.z, flight.velocity.x,
          flight.velocity.y, flight.velocity.z, flight.time, end}) {
        hash = scrambled(hash) + std::bit_cast<std::uint64_t>(number);
    }
    return scrambled(scrambled(hash) + cause);
}

}  // namespace

inline bool TileRun::is_private(std::uint32_t slot, double time, Vec3 gravity) const {
    const Flight& flight = bodies_.flights[slot];
    const Doubles position{flight.position.x, flight.position.y, flight.position.z};
    const Doubles velocity{flight.velocity.x, flight.velocity.y, flight.velocity.z};
    const Doubles fall = Doubles{gravity.x, gravity.y, gravity.z} / 2;
    const double from = std::max(0.0, kernel_.broad_phase().plan().start - flight.time);
    const double until = time - flight.time;
    const Doubles first = position + from * (velocity + fall * from);
    const Doubles last = position + until * (velocity + fall * until);
    const Doubles low = first < last ? first : last;
    const Doubles high = first > last ? first : last;
    if (is_own_[slot] != 0) {
        const Doubles above = low - Doubles{core_.low.x, core_.low.y, core_.low.z};
        const Doubles below = Doubles{core_.high.x, core_.high.y, core_.high.z} - high;
        return !any_set(__builtin_convertvector(above < below ? above : below, Floats) <= 0);
    }
    const Doubles above = low - Doubles{fringe_.high.x, fringe_.high.y, fringe_.high.z};
    const Doubles below = Doubles{fringe_.low.x, fringe_.low.y, fringe_.low.z} - high;
    const Doubles outside = above > below ? above : below;
    const Doubles to_image =
        Doubles{fringe_gaps_.x, fringe_gaps_.y, fringe_gaps_.z} - outside - (high - low);
    return any_set(__builtin_convertvector(outside < to_image ? outside : to_image, Floats) > 0);
}

[[gnu::noinline, gnu::flatten]] void TileRun::end_leg(const Job& job, std::uint32_t slot,
                                                      double time, std::uint64_t cause,
                                                      TileReport& report) const {
    const Flight& flight = bodies_.flights[slot];
    const Vec3 gravity = job.collider.world.gravity;
    const double from = std::max(flight.time, kernel_.broad_phase().plan().start);
    const Vec3 first = flight.position_at(from, gravity);
    const Vec3 last = flight.position_at(time, gravity);
    const Vec3 reach = 1.01 * bodies_.balls[slot].radius +
                       magnitudes(gravity) * ((time - from) * (time - from) / 8);
    const Region swept{min(first, last) - reach, max(first, last) + reach};
    // `is_private` allows for the largest radius, so beside a giant many small spheres get here.
    if (is_own_[slot] && lies_within(swept, region_)) return;
    job.tiling.visit_tiles(swept, [&](std::size_t touched) {
        if (is_own_[slot] && touched != job.tile)
            report.balances[touched] += hash_of(flight, time, cause);
        if (!is_own_[slot] && touched == job.tile)
            report.balances[touched] -= hash_of(flight, time, cause);
    });
}

void TileRun::set_region(const Job& job, const WindowPlan& plan) {
    const World& world = job.collider.world;
    region_ = job.tiling.region(job.tile);
    const double duration = plan.end - plan.start;
    // More than any leg's reach in `end_leg`.
    const Vec3 reach = 1.02 * plan.levels.back().largest_radius +
                       magnitudes(world.gravity) * (duration * duration / 4);
    core_ = {region_.low + reach, region_.high - reach};
    fringe_ = {region_.low - reach, region_.high + reach};
    gaps_ = job.tiling.gaps_around(region_);
    fringe_gaps_ = job.tiling.gaps_around(fringe_);
}

inline bool TileRun::is_out_of_reach(const Job& job, std::uint32_t slot, double time) const {
    if (is_own_[slot] != 0) return false;
    const World& world = job.collider.world;
    const WindowPlan& plan = kernel_.broad_phase().plan();
    const double left = (plan.end - time) / (plan.end - plan.start);
    const double reach = bodies_.balls[slot].radius +
                         job.halo * (least_halo_share + halo_narrowing * std::sqrt(left));
    const Vec3 center = bodies_.flights[slot].position_at(time, world.gravity);
    const auto outside = [&](int axis) {
        const double distance =
            std::max(region_.low[axis] - center[axis], center[axis] - region_.high[axis]);
        return std::max(std::min(distance, gaps_[axis] - distance), 0.0);
    };
    return squared(Vec3{outside(0), outside(1), outside(2)}) > reach * reach;
}

inline void TileRun::carry_out(const Job& job, const Event& event, TileReport& report) {
    const World& world = job.collider.world;
    const auto end_flight = [&](std::uint32_t slot) {
        if (!is_private(slot, event.time, world.gravity))
            end_leg(job, slot, event.time, event.rank, report);
        if (job.result && !world.sensors.empty() && is_own_[slot] != 0)
            world.sensors.count_entries(leg_of(bodies_, slot, event.time, world.gravity),
                                        report.entered);
    };
    end_flight(event.a);
    if (event.b != event.a) end_flight(event.b);
    const Impact& impact = kernel_.carry_out(bodies_);
    if (is_own_[event.a] == 0) return;
    // Copies that have gone wrong can overlap, and so meet in the past.
    const double last =
        report.times.empty() ? kernel_.broad_phase().plan().start : report.times.back();
    report.is_orderly &= event.time >= last;
    report.needs_replay |=
        impact.is_hop || is_milestone(event.impacts_a) || is_milestone(event.impacts_b);
    report.times.push_back(event.time);
    if (job.result) {
        report.outcomes.add(impact);
    } else {
        report.events.push_back(event);
    }
}

void TileRun::find_own_slots(const Job& job) {
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    is_own_.resize(origins.size());
    own_slots_.resize(origins.size());
    std::size_t count = 0;
    for (std::uint32_t slot = 0; slot < origins.size(); ++slot) {
        const bool is_own = job.owners[origins[slot]] == job.tile;
        is_own_[slot] = is_own ? 1 : 0;
        own_slots_[count] = slot;
        count += is_own ? 1 : 0;
    }
    own_slots_.resize(count);
}

CAROM_HOT void TileRun::run_events(const Job& job, TileReport& report) {
    double now = kernel_.broad_phase().plan().start;
    std::size_t budget = most_events_a_sphere * (bodies_.size() + 100);
    while (const Event* event = kernel_.next_impact(bodies_, now, HUGE_VAL, budget)) {
        if (is_out_of_reach(job, event->a, now) && is_out_of_reach(job, event->b, now)) {
            kernel_.drop(bodies_, *event);
        } else {
            carry_out(job, *event, report);
        }
    }
    report.is_orderly &= !kernel_.is_open();
}

CAROM_HOT void TileRun::end_last_legs(const Job& job, TileReport& report) const {
    const double end = kernel_.broad_phase().plan().end;
    for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot) {
        if (!is_private(slot, end, job.collider.world.gravity)) end_leg(job, slot, end, 0, report);
    }
}

void TileRun::run(const Job& job, const WindowPlan& plan, std::span<const std::uint32_t> members,
                  TileReport& report) {
    set_region(job, plan);
    kernel_.reset(job.collider);
    kernel_.open(plan, job.source, members, bodies_);
    find_own_slots(job);
    clear(report, job, own_slots_.size());
    run_events(job, report);
    end_last_legs(job, report);
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    for (Event& event : report.events) {
        event.a = origins[event.a];
        event.b = origins[event.b];
    }
    if (job.result) job.result->copy_from(bodies_, own_slots_, job.first_slot);
    report.crowding.resize(plan.levels.size());
    for (std::size_t level = 0; level < plan.levels.size(); ++level)
        report.crowding[level] = kernel_.broad_phase().crowding(level);
}

}  // namespace carom::exact
