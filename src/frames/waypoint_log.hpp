#pragma once

#include "model/waypoint.hpp"
#include "sim/engine.hpp"

namespace carom {

/// Keeps moments of a small run between its frames. Without them, a jump to the next collision or
/// a slow screen would leave straight lines in the plots.
class WaypointLog {
public:
    /// Takes a waypoint if one is due, and returns how far the engine may go toward `goal`.
    [[nodiscard]] double next_stop(const Engine& engine, std::uint64_t edit, double goal);
    /// A frame serves as well as a waypoint.
    void note_frame(const Snapshot& now);
    /// Forgets all from `time` on.
    void cut_back(double time);
    /// Forgets all, for a run that has jumped to `time`.
    void restart(double time) {
        recent_.clear();
        cut_back(time);
    }

    [[nodiscard]] const Waypoints& recent() const { return recent_; }

private:
    void plan_after(const Snapshot& now);

    Waypoints recent_;
    std::optional<double> due_;  // Empty after a jump, when one is due at once.
    double last_frame_ = 0;
    bool is_too_large_ = false;
};

}  // namespace carom
