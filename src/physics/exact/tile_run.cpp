#include "physics/exact/tile_run.hpp"

namespace carom::exact {
namespace {

/// A window holds about one event for each sphere.
constexpr std::size_t most_events_a_sphere = 8;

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
    const auto place = [&](int axis, double when) {
        const double elapsed = when - flight.time;
        return flight.position[axis] +
               elapsed * (flight.velocity[axis] + gravity[axis] * (elapsed / 2));
    };
    const double from = std::max(flight.time, kernel_.broad_phase().plan().start);
    bool is_deep = true;
    bool is_far = false;
    for (const int axis : cut_axes_) {
        const double low = std::min(place(axis, from), place(axis, time));
        const double high = std::max(place(axis, from), place(axis, time));
        is_deep &= std::min(low - core_.low[axis], core_.high[axis] - high) > 0;
        is_far |= std::max(fringe_.low[axis] - high, low - fringe_.high[axis]) > 0;
    }
    return is_own_[slot] != 0 ? is_deep : is_far;
}

void TileRun::end_leg(const Job& job, std::uint32_t slot, double time, std::uint64_t cause,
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

void TileRun::set_region(const Region& region, const World& world, const WindowPlan& plan) {
    region_ = region;
    const double duration = plan.end - plan.start;
    // More than any leg's reach in `end_leg`.
    const Vec3 reach = 1.02 * plan.levels.back().largest_radius +
                       magnitudes(world.gravity) * (duration * duration / 4);
    core_ = {region_.low + reach, region_.high - reach};
    fringe_ = {region_.low - reach, region_.high + reach};
    cut_axes_.clear();
    for (int axis = 0; axis < 3; ++axis) {
        if (std::isfinite(region_.low[axis]) || std::isfinite(region_.high[axis]))
            cut_axes_.push_back(axis);
        // What is far along a periodic axis may be near in its next image.
        if (!world.space.periodic[axis]) continue;
        fringe_.low[axis] = -HUGE_VAL;
        fringe_.high[axis] = HUGE_VAL;
    }
}

void TileRun::run(const Job& job, const WindowPlan& plan, std::span<const std::uint32_t> members,
                  TileReport& report) {
    const World& world = job.collider.world;
    set_region(job.tiling.region(job.tile), world, plan);
    const auto check_leg = [&](std::uint32_t slot, double time, std::uint64_t cause) {
        if (!is_private(slot, time, world.gravity)) end_leg(job, slot, time, cause, report);
    };

    kernel_.reset(job.collider);
    kernel_.open(plan, job.source, members, bodies_);
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    is_own_.resize(origins.size());
    for (std::size_t slot = 0; slot < origins.size(); ++slot)
        is_own_[slot] = job.owners[origins[slot]] == job.tile;

    report.own_spheres = std::ranges::count(is_own_, 1);
    report.impacts.clear();
    report.outcomes.clear();
    report.has_milestone = false;
    report.balances.assign(job.tiling.size(), 0);
    double now = plan.start;
    std::size_t budget = most_events_a_sphere * (members.size() + 100);
    while (const std::optional<Event> event = kernel_.next_impact(bodies_, now, HUGE_VAL, budget)) {
        check_leg(event->a, now, event->rank);
        if (event->b != event->a) check_leg(event->b, now, event->rank);
        const Impact impact = kernel_.carry_out(bodies_, *event);
        if (is_own_[event->a] == 0) continue;
        report.impacts.push_back(*event);
        if (job.keeps_outcomes) report.outcomes.push_back(impact);
    }
    report.finished = !kernel_.is_open();
    for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot) check_leg(slot, plan.end, 0);
    for (Event& event : report.impacts) {
        event.a = origins[event.a];
        event.b = origins[event.b];
        report.has_milestone |= is_milestone(event.impacts_a) || is_milestone(event.impacts_b);
    }
    report.crowding.resize(plan.levels.size());
    for (std::size_t level = 0; level < plan.levels.size(); ++level)
        report.crowding[level] = kernel_.broad_phase().crowding(level);
}

void TileRun::hand_back(Bodies& to, std::size_t first) const {
    const auto copy_own = [&](const auto& from, auto& into) {
        std::size_t next = first;
        for (std::size_t slot = 0; slot < from.size(); ++slot) {
            if (is_own_[slot] != 0) into[next++] = from[slot];
        }
    };
    copy_own(bodies_.flights, to.flights);
    copy_own(bodies_.balls, to.balls);
    copy_own(bodies_.spinners, to.spinners);
}

}  // namespace carom::exact
