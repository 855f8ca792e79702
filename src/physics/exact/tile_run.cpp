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

inline void TileRun::end_leg(const Job& job, std::uint32_t slot, double time, std::uint64_t cause,
                             TileReport& report) const {
    const Flight& flight = bodies_.flights[slot];
    const Vec3 gravity = job.collider.world.gravity;
    const double from = std::max(flight.time, kernel_.broad_phase().plan().start);
    const Vec3 first = flight.position_at(from, gravity);
    const Vec3 last = flight.position_at(time, gravity);
    const Vec3 reach = 1.01 * bodies_.balls[slot].radius +
                       magnitudes(gravity) * ((time - from) * (time - from) / 8);
    const Region swept{min(first, last) - reach, max(first, last) + reach};
    if (is_own_[slot] && lies_within(swept, region_)) return;
    job.tiling.visit_tiles(swept, [&](std::size_t touched) {
        if (is_own_[slot] && touched != job.tile)
            report.balances[touched] += hash_of(flight, time, cause);
        if (!is_own_[slot] && touched == job.tile)
            report.balances[touched] -= hash_of(flight, time, cause);
    });
}

void TileRun::run(const Job& job, const WindowPlan& plan, std::span<const std::uint32_t> members,
                  TileReport& report) {
    region_ = job.tiling.region(job.tile);
    kernel_.reset(job.collider);
    kernel_.open(plan, job.source, members, bodies_);
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    is_own_.resize(origins.size());
    for (std::size_t slot = 0; slot < origins.size(); ++slot)
        is_own_[slot] = job.owners[origins[slot]] == job.tile;

    report.impacts.clear();
    report.balances.assign(job.tiling.size(), 0);
    double now = plan.start;
    std::size_t budget = most_events_a_sphere * (members.size() + 100);
    while (const std::optional<Event> event = kernel_.next_impact(bodies_, now, HUGE_VAL, budget)) {
        end_leg(job, event->a, now, event->rank, report);
        if (event->b != event->a) end_leg(job, event->b, now, event->rank, report);
        if (is_own_[event->a]) report.impacts.push_back(*event);
        kernel_.carry_out(bodies_, *event);
    }
    report.finished = !kernel_.is_open();
    for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot)
        end_leg(job, slot, plan.end, 0, report);
    for (Event& event : report.impacts) {
        event.a = origins[event.a];
        event.b = origins[event.b];
    }
    report.crowding.resize(plan.levels.size());
    for (std::size_t level = 0; level < plan.levels.size(); ++level)
        report.crowding[level] = kernel_.broad_phase().crowding(level);
}

}  // namespace carom::exact
