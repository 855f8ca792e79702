#pragma once

#include "frames/frame_source.hpp"
#include "frames/history.hpp"
#include "frames/rolling_averages.hpp"
#include "frames/waypoint_log.hpp"

namespace carom {

/// A simulation with a history: it can be edited, rewound and undone. An edit that throws changes
/// nothing.
class LiveRun final : public FrameSource {
public:
    LiveRun(const Scene& scene, EngineOptions options,
            std::size_t budget = History::default_budget);

    /// Applies commands at once where they allow it, and otherwise restarts. While a scene that
    /// lists its spheres is being set up, an edit of them becomes part of it. Edits of the same
    /// `gesture`, unless that is 0, are one step to undo.
    void edit(std::span<const Command> commands, std::uint64_t gesture = 0);
    void edit(const Command& command, std::uint64_t gesture = 0) { edit({&command, 1}, gesture); }
    /// Starts the scene again, as the commands have changed it, and with the `SphereEdits`.
    void restart(std::span<const Command> commands = {}, std::uint64_t gesture = 0);
    bool undo();
    bool redo();
    /// Like `go_to`, but it also arrives on a collision, of one sphere or of any.
    bool go_to_collision(std::optional<std::int64_t> id, double limit);
    /// Ends the timeline at a time that no edit follows.
    void forget_after(double time);

    [[nodiscard]] Snapshot snapshot() const { return now_.engine.snapshot(); }
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return now_.engine.scene(); }
    [[nodiscard]] bool is_on_collision() const { return now_.collision.has_value(); }

    [[nodiscard]] double position() const override { return now_.time(); }
    [[nodiscard]] Timeline timeline() const override { return history_.timeline(now_); }
    [[nodiscard]] double pace(double speed) const override { return speed; }
    [[nodiscard]] double frames_from(double from, int count, double speed) const override;
    bool go_to(double time) override;
    [[nodiscard]] bool has_changed() const override { return changed_; }
    [[nodiscard]] Frame read(FrameOptions options) override;
    [[nodiscard]] Notes take_notes() override;

private:
    [[nodiscard]] bool is_being_set_up() const;
    void restart_at(Checkpoint start, std::uint64_t scene_edit, std::uint64_t gesture);
    [[nodiscard]] Checkpoint start_of(Scene scene) const;
    void apply(std::span<const Command> commands, std::uint64_t gesture);
    void restore_for(double time);
    template <class Work>
    void simulate(Work work);
    void jumped();
    [[nodiscard]] double next_stop(double goal);

    EngineOptions options_;
    Checkpoint now_;
    History history_;
    RollingAverages averages_;
    WaypointLog waypoints_;
    Notes notes_;  // Besides the engine's.
    std::size_t notes_taken_ = 0;
    RollingAverages::Clock::duration work_since_checkpoint_{};
    RollingAverages::Clock::duration checkpoint_cost_{};
    bool changed_ = true;
    bool broken_ = false;  // By an error in the middle of a step.
};

}  // namespace carom
