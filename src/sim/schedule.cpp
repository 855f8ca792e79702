#include "sim/schedule.hpp"

#include "model/fixtures.hpp"
#include "model/flow.hpp"

namespace carom {
namespace {

/// The stepped solver stops at the step that is nearest to a time. A gate opens at the last step
/// that is not later, so that no snapshot shows it gone while it still holds.
double stop_for_gate(double removed_at, const Solver& solver) {
    return removed_at - 0.499 * solver.step();
}

}  // namespace

void Schedule::follow(Rules& rules, double now) {
    for (Inlet& inlet : rules.inlets) {
        if (inlet.rate == 0) {
            inlet.next_at.reset();
            continue;
        }
        // Each sphere is due in the middle of its share of time, so the count is never a whole one
        // off.
        const double opening = std::max(now, inlet.from.value_or(now));
        if (!inlet.next_at || *inlet.next_at < inlet.from.value_or(-HUGE_VAL))
            inlet.next_at = opening + 0.5 / inlet.rate;
    }
    next_gate_ = HUGE_VAL;
    for (const Obstacle& obstacle : rules.obstacles) {
        if (obstacle.removed_at && !is_gone(obstacle, now))
            next_gate_ = std::min(next_gate_, *obstacle.removed_at);
    }
}

void Schedule::follow_change(Rules& rules, double now, double step) {
    follow(rules, now);
    for (Inlet& inlet : rules.inlets) {
        if (!inlet.next_at) continue;
        // The stepped solver serves spheres up to half a step early, and those are not due again.
        const double opening = std::max(now + step / 2, inlet.from.value_or(now));
        inlet.next_at = std::min(*inlet.next_at, opening + 1 / inlet.rate);
    }
}

double Schedule::next_stop(const Rules& rules, const Solver& solver) const {
    double stop = stop_for_gate(next_gate_, solver);
    if (rules.box.pressure) stop = std::min(stop, barostat.next_look());
    for (const Inlet& inlet : rules.inlets) {
        if (has_more(inlet, solver.time()))
            stop = std::min(stop, std::max(*inlet.next_at, solver.next_exchange()));
    }
    return stop;
}

bool Schedule::open_gates(Rules& rules, const Solver& solver) const {
    const auto is_due = [&](double time) {
        return solver.has_reached(stop_for_gate(time, solver));
    };
    if (!is_due(next_gate_)) return false;
    for (Obstacle& obstacle : rules.obstacles) {
        if (obstacle.removed_at && is_due(*obstacle.removed_at))
            obstacle.removed_at = std::min(*obstacle.removed_at, solver.time());
    }
    return true;
}

}  // namespace carom
