#pragma once

#include "model/rules.hpp"
#include "physics/barostat.hpp"
#include "physics/solver.hpp"

namespace carom {

/// Says when a run must stop for an operation: an inlet's next sphere, a gate, or the barostat.
/// The times depend on the run alone, never on how it is cut into calls, so it replays to the bit.
/// An inlet's progress is kept in the rules, where snapshots find it.
class Schedule {
public:
    /// To be called whenever the rules have been put in anew.
    void follow(Rules& rules, double now);
    /// Like `follow`, after a change that may have made room, so an inlet that waits looks again.
    void follow_change(Rules& rules, double now, double step);

    /// The time to which the solver may go; infinite if nothing is to come.
    [[nodiscard]] double next_stop(const Rules& rules, const Solver& solver) const;

    /// Marks the gates whose time has come as gone, and returns whether there were any.
    bool open_gates(Rules& rules, const Solver& solver) const;
    [[nodiscard]] bool barostat_is_due(const Rules& rules, const Solver& solver) const {
        return rules.box.pressure && solver.has_reached(barostat.next_look());
    }

    Barostat barostat;

private:
    double next_gate_ = HUGE_VAL;
};

}  // namespace carom
