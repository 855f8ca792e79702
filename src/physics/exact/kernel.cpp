#include "physics/exact/kernel.hpp"

#include "base/hot.hpp"
#include "physics/contact/contact_time.hpp"

namespace carom::exact {
namespace {

Event lone_event(Event::Kind kind, const Bodies& bodies, std::uint32_t slot, double time) {
    const std::uint32_t impacts = bodies.flights[slot].impacts;
    return {.time = time,
            .a = slot,
            .b = slot,
            .impacts_a = impacts,
            .impacts_b = impacts,
            .kind = kind};
}

}  // namespace

Event Kernel::pair_event(const Bodies& bodies, std::uint32_t a, std::uint32_t b,
                         glm::ivec3 shift) const {
    const Flight& first = bodies.flights[a];
    const Flight& second = bodies.flights[b];
    const Vec3 gravity = world().gravity;
    // Every step is exactly antisymmetric, so it does not matter which sphere is `a`.
    const double from = std::max(first.time, second.time);
    const Vec3 offset = second.position_at(from, gravity) - first.position_at(from, gravity) +
                        Vec3(shift) * world().space.size;
    const double wait =
        time_to_contact(offset, first.velocity_at(from, gravity), second.velocity_at(from, gravity),
                        bodies.balls[a].radius + bodies.balls[b].radius);
    Event event{from + wait,
                rank_of(first.index, second.index),
                a,
                b,
                first.impacts,
                second.impacts,
                shift,
                Event::Kind::pair};
    if (second.index < first.index) {
        event = {event.time,
                 rank_of(second.index, first.index),
                 b,
                 a,
                 second.impacts,
                 first.impacts,
                 -shift,
                 Event::Kind::pair};
    }
    return event;
}

Event Kernel::wall_event(const Bodies& bodies, std::uint32_t slot) const {
    const Flight& flight = bodies.flights[slot];
    Event event = lone_event(Event::Kind::wall, bodies, slot, never);
    for (std::uint32_t number = 0; number < Wall::count; ++number) {
        const Wall wall = world().wall(number);
        if (!world().space.has_walls(wall.axis)) continue;
        const double time =
            flight.time + wall.approach(flight.position, bodies.balls[slot].radius, flight.velocity,
                                        world().gravity, flight.time)
                              .wait;
        if (time < event.time) {
            event.time = time;
            event.rank = rank_of(flight.index, Event::first_boundary + number);
        }
    }
    return event;
}

Event Kernel::obstacle_event(const Bodies& bodies, std::uint32_t slot,
                             const ObstacleCopy& copy) const {
    const Flight& flight = bodies.flights[slot];
    double wait = world()
                      .obstacles
                      .approach(copy, {flight.position, bodies.balls[slot].radius}, flight.velocity,
                                Vec3{0}, 2 * (end() - flight.time))
                      .wait;
    // In a crease, the last hair's breadth decides which face it hits, so rounding must not lose
    // it.
    if (wait > 0 && wait != never && !is_convex(world().obstacles.form(copy.number))) {
        const double speed = largest_part(flight.velocity);
        wait = std::max(wait, 0x1p-50 * (flight.time + largest_part(flight.position) / speed));
    }
    Event event = lone_event(Event::Kind::obstacle, bodies, slot, flight.time + wait);
    event.rank = rank_of(flight.index, Event::first_boundary + Wall::count + copy.number);
    event.shift = copy.shift;
    return event;
}

Event Kernel::confirm(const Bodies& bodies, const Candidate& candidate) const {
    if (candidate.kind == Event::Kind::pair)
        return pair_event(bodies, candidate.a, candidate.b, candidate.shift);
    if (candidate.kind == Event::Kind::wall) return wall_event(bodies, candidate.a);
    if (candidate.kind == Event::Kind::obstacle)
        return obstacle_event(bodies, candidate.a, {candidate.b, candidate.shift});
    return lone_event(Event::Kind::cell_exit, bodies, candidate.a, candidate.time);
}

// Where a candidate belongs is known only at the end of its search. Filing it at once would hold up
// the next search's reads behind that write.
[[gnu::noinline]] void Kernel::file_candidates(const Bodies& bodies) {
    for (const Candidate& candidate : new_candidates_) {
        if (!calendar_.add(candidate)) calendar_.push(confirm(bodies, candidate));
    }
    new_candidates_.clear();
}

[[gnu::noinline]] void Kernel::add_boundary_candidates(const Bodies& bodies, std::uint32_t slot,
                                                       const BroadPhase::Sweep& sweep) {
    const auto offer = [&](const Event& event, std::uint32_t b) {
        if (event.time < end())
            new_candidates_.push_back({event.time, slot, b, event.shift, event.kind});
    };
    if (broad_phase_.nears_wall(sweep)) offer(wall_event(bodies, slot), slot);
    if (world().obstacles.empty()) return;
    const Region path = broad_phase_.path_of(sweep);
    const double reach = 1.01 * bodies.balls[slot].radius;
    world().obstacles.visit_near(
        {path.low - reach, path.high + reach},
        [&](const ObstacleCopy& copy) { offer(obstacle_event(bodies, slot, copy), copy.number); });
}

template <bool IsFirst>
void Kernel::predict(const Bodies& bodies, std::uint32_t slot, double now) {
    const BroadPhase::Sweep sweep = broad_phase_.sweep(bodies, slot, now);
    if (sweep.cell_exit < end())
        new_candidates_.push_back({sweep.cell_exit, slot, slot, {}, Event::Kind::cell_exit});
    if (broad_phase_.nears_wall(sweep) || !world().obstacles.empty())
        add_boundary_candidates(bodies, slot, sweep);
    broad_phase_.visit_candidates<IsFirst>(
        bodies, slot, sweep, [&](std::uint32_t other, glm::ivec3 shift, double earliest) {
            new_candidates_.push_back({earliest, slot, other, shift, Event::Kind::pair});
        });
    broad_phase_.show(slot, sweep);
}

CAROM_HOT void Kernel::schedule(const Bodies& bodies, std::uint32_t slot, double now) {
    predict<false>(bodies, slot, now);
}

CAROM_HOT void Kernel::find_first_events(const Bodies& bodies) {
    // Each searches those shown before it, so every pair is met once.
    for (auto slot = static_cast<std::uint32_t>(bodies.size()); slot-- > 0;) {
        predict<true>(bodies, slot, broad_phase_.plan().start);
        if (slot % 64 == 0) file_candidates(bodies);
    }
}

void Kernel::open(const WindowPlan& plan, const Bodies& source,
                  std::span<const std::uint32_t> members, Bodies& sorted) {
    broad_phase_.open(plan, source, members, sorted);
    calendar_.reset(plan.start, plan.end, sorted.size());
    new_candidates_.clear();
    find_first_events(sorted);
    open_ = true;
}

Impact Kernel::carry_out(Bodies& bodies, const Event& event) {
    // Two that have just parted need not find each other, unless they can meet across a side.
    broad_phase_.hide(event.a);
    broad_phase_.hide(event.b);
    const Impact impact = collider_.carry_out(bodies, event);
    calendar_.cancel(event.a);
    if (event.b != event.a) calendar_.cancel(event.b);
    schedule(bodies, event.a, event.time);
    if (event.b == event.a) return impact;
    if (broad_phase_.plan().has_narrow_period) {
        schedule(bodies, event.b, event.time);
    } else {
        const float radius = broad_phase_.hide(event.a);
        schedule(bodies, event.b, event.time);
        broad_phase_.show_again(event.a, radius);
    }
    return impact;
}

void Kernel::drop(Bodies& bodies, const Event& event) {
    for (const std::uint32_t slot : {event.a, event.b}) {
        broad_phase_.hide(slot);
        calendar_.cancel(slot);
        ++bodies.flights[slot].impacts;
    }
}

CAROM_HOT const Event* Kernel::next_event(const Bodies& bodies) {
    file_candidates(bodies);
    return calendar_.next(
        bodies, [&](const Candidate& candidate) { return confirm(bodies, candidate); },
        [&](const PackedCandidate& candidate) {
            broad_phase_.warm(bodies, candidate.a());
            broad_phase_.warm(bodies, candidate.partner());
        });
}

std::optional<Event> Kernel::next_impact(const Bodies& bodies, double& now, double until,
                                         std::size_t& budget) {
    while (budget > 0) {
        const Event* due = next_event(bodies);
        if ((due ? due->time : end()) > until) {
            now = std::max(now, until);
            break;
        }
        --budget;
        if (!due) {
            now = end();
            open_ = false;
            break;
        }
        const Event event = *due;
        calendar_.pop();
        now = event.time;
        if (event.kind != Event::Kind::cell_exit) return event;
        broad_phase_.relist(bodies, event.a, now);
        schedule(bodies, event.a, now);
    }
    return std::nullopt;
}

}  // namespace carom::exact
