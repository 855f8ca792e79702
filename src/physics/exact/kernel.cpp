#include "physics/exact/kernel.hpp"

#include "base/hot.hpp"
#include "physics/exact/prediction.hpp"

namespace carom::exact {
namespace {

/// So many first searches go through the filter together.
constexpr std::uint32_t first_searches_in_batch = 64;

}  // namespace

/// What the calendar asks about its candidates.
struct Kernel::Judge {
    const Kernel& kernel;
    const Bodies& bodies;

    void foresee(const PackedCandidate& candidate) const {
        bodies.warm(candidate.a());
        bodies.warm(candidate.partner());
    }
    void foresee(const Event& event) const {
        for (const std::uint32_t slot : {event.a, event.b}) {
            bodies.warm(slot);
            kernel.broad_phase_.warm(slot);
            kernel.marks_.warm(slot);
        }
    }

    /// Only a pair's candidate can be early. The others were filed by their true times.
    [[nodiscard]] double time_of(const Candidate& candidate) const {
        if (candidate.kind != Event::Kind::pair) return candidate.time;
        return pair_time(bodies.flights[candidate.a], bodies.flights[candidate.b],
                         bodies.balls[candidate.a].radius + bodies.balls[candidate.b].radius,
                         candidate.shift, kernel.world());
    }

    void write_event(const Candidate& candidate, Event& event) const {
        if (candidate.kind == Event::Kind::pair) [[likely]] {
            write_pair_event(bodies, candidate, event);
        } else if (candidate.kind == Event::Kind::wall) {
            event = wall_event(bodies, candidate.a, kernel.world());
        } else if (candidate.kind == Event::Kind::obstacle) {
            event = obstacle_event(bodies, candidate.a, {candidate.b, candidate.shift},
                                   kernel.world(), kernel.end());
        } else {
            event = lone_event(Event::Kind::cell_exit, bodies, candidate.a, candidate.time);
        }
    }
};

[[gnu::noinline]] void Kernel::confirm(const Bodies& bodies, Candidate candidate) {
    const Judge judge{*this, bodies};
    candidate.time = judge.time_of(candidate);
    Event event;
    judge.write_event(candidate, event);
    calendar_.push(event);
}

inline void Kernel::file(const Bodies& bodies, const Candidate& candidate) {
    if (!calendar_.add(candidate)) confirm(bodies, candidate);
}

inline void Kernel::file_match(const Bodies& bodies, const Scan& scan, const FilterMatch& match) {
    file(bodies, {broad_phase_.earliest_time(match), scan.slot, match.slot,
                  broad_phase_.shift_of(bodies, match.slot, scan.periods), Event::Kind::pair});
}

CAROM_HOT void Kernel::file_agenda_matches(const Bodies& bodies) {
    agenda_.visit_matches(
        [&](const Scan& scan, const FilterMatch& match) { file_match(bodies, scan, match); });
}

CAROM_HOT void Kernel::run_searches(const Bodies& bodies) {
    broad_phase_.run(searches_);
    for (const FilterMatch& match : searches_.matches())
        file_match(bodies, searches_.scan_of(match), match);
    searches_.clear();
}

[[gnu::noinline]] void Kernel::add_boundary_candidates(const Bodies& bodies, std::uint32_t slot,
                                                       const Sweep& sweep) {
    const auto offer = [&](const Event& event, std::uint32_t b) {
        if (event.time < end()) file(bodies, {event.time, slot, b, event.shift, event.kind});
    };
    if (broad_phase_.units().nears_wall(sweep)) offer(wall_event(bodies, slot, world()), slot);
    if (world().obstacles.empty()) return;
    const Region path = broad_phase_.units().path_of(sweep);
    const double reach = 1.01 * bodies.balls[slot].radius;
    world().obstacles.visit_near(
        {path.low - reach, path.high + reach}, [&](const ObstacleCopy& copy) {
            offer(obstacle_event(bodies, slot, copy, world(), end()), copy.number);
        });
}

/// All that a new sweep calls for but its search.
inline void Kernel::begin_sweep(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep) {
    if (sweep.cell_exit < end()) [[unlikely]]
        file(bodies, {sweep.cell_exit, slot, slot, {}, Event::Kind::cell_exit});
    if (broad_phase_.units().nears_wall(sweep) || !world().obstacles.empty())
        add_boundary_candidates(bodies, slot, sweep);
    broad_phase_.show(slot, sweep);
    marks_.note(slot, sweep);
}

CAROM_HOT void Kernel::schedule(const Bodies& bodies, std::uint32_t slot, double now) {
    const Sweep sweep = broad_phase_.sweep(bodies, slot, now);
    begin_sweep(bodies, slot, sweep);
    broad_phase_.add_search(slot, slot, sweep, 0, searches_);
    run_searches(bodies);
}

CAROM_HOT void Kernel::find_first_events(const Bodies& bodies) {
    // Each searches the higher slots, which are shown by then, so every pair is met once.
    std::array<Sweep, first_searches_in_batch> sweeps;
    for (auto last = static_cast<std::uint32_t>(bodies.size()); last > 0;) {
        const std::uint32_t first = (last - 1) / first_searches_in_batch * first_searches_in_batch;
        for (std::uint32_t slot = first; slot < last; ++slot) {
            broad_phase_.find_sweep(bodies.flights[slot], bodies.balls[slot], slot,
                                    broad_phase_.plan().start, sweeps[slot - first]);
            begin_sweep(bodies, slot, sweeps[slot - first]);
        }
        for (std::uint32_t slot = first; slot < last; ++slot)
            broad_phase_.add_first_search(slot, sweeps[slot - first], searches_);
        run_searches(bodies);
        last = first;
    }
}

void Kernel::open(const WindowPlan& plan, const Bodies& source,
                  std::span<const std::uint32_t> members, Bodies& sorted,
                  const std::optional<BorderMarks::Border>& border) {
    broad_phase_.open(plan, source, members, sorted);
    calendar_.reset(plan.start, plan.end, sorted.size());
    agenda_.reset(sorted);
    marks_.reset(border, broad_phase_.units(), sorted.size());
    find_first_events(sorted);
    open_ = true;
}

CAROM_HOT const Impact& Kernel::carry_out(Bodies& bodies) {
    const Agenda::Item& item = agenda_.perform(bodies);
    const Event& event = item.event;
    calendar_.cancel(event.a);
    begin_sweep(bodies, event.a, item.sweeps[0]);
    if (event.b != event.a) {
        calendar_.cancel(event.b);
        if (broad_phase_.plan().has_narrow_period) {
            schedule(bodies, event.b, event.time);
        } else {
            begin_sweep(bodies, event.b, item.sweeps[1]);
        }
    }
    // Otherwise they are filed together, when the agenda is done.
    if (agenda_.has_urgent_match()) file_agenda_matches(bodies);
    return item.impact;
}

CAROM_HOT void Kernel::draw_agenda(const Bodies& bodies) {
    file_agenda_matches(bodies);
    agenda_.draw(calendar_, [&] { return calendar_.next(bodies, Judge{*this, bodies}); });
    if (!agenda_.empty()) agenda_.rehearse(bodies, collider_, broad_phase_, calendar_);
}

inline const Event* Kernel::next_event(const Bodies& bodies) {
    for (; !agenda_.empty() && !calendar_.has_before(agenda_.next()); agenda_.pop()) {
        if (!agenda_.next().is_stale(bodies)) return &agenda_.next();
    }
    draw_agenda(bodies);
    return agenda_.empty() ? nullptr : &agenda_.next();
}

const Event* Kernel::next_impact(const Bodies& bodies, double& now, double until,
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
        agenda_.pop();
        now = due->time;
        if (due->kind != Event::Kind::cell_exit) return due;
        broad_phase_.relist(bodies, due->a, now);
        schedule(bodies, due->a, now);
    }
    return nullptr;
}

}  // namespace carom::exact
