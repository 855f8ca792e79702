#pragma once

#include "frames/frame_source.hpp"
#include "frames/history.hpp"
#include "frames/rolling_averages.hpp"

namespace carom {

/// A simulation with a history: it can be edited, rewound and undone. An edit that throws changes
/// nothing.
class LiveRun final : public FrameSource {
public:
    LiveRun(const Scene& scene, EngineOptions options,
            std::size_t budget = History::default_budget);

    /// Follows a scene: at once where its changes allow, and otherwise by a restart. `repeat` is a
    /// change that the scene cannot show, because its key has that value already.
    void follow(const Scene& scene, bool restart, const std::optional<Command>& repeat = {},
                std::uint64_t gesture = 0);
    /// Changes the spheres. The recipe stays as it is, unless it is still being set up.
    void edit(const Command& command, std::uint64_t gesture = 0);
    bool undo();
    bool redo();
    /// Like `go_to`, but it also arrives on a collision, of one sphere or of any.
    bool go_to_collision(std::optional<std::int64_t> id, double limit);
    /// Ends the timeline at a time that no edit follows.
    void forget_after(double time);

    [[nodiscard]] Snapshot snapshot() const { return now_.engine.snapshot(); }
    [[nodiscard]] const std::shared_ptr<const Scene>& recipe() const { return now_.recipe; }
    [[nodiscard]] bool is_on_collision() const { return collision_.has_value(); }

    [[nodiscard]] double position() const override { return now_.time(); }
    [[nodiscard]] Timeline timeline() const override { return history_.timeline(now_); }
    [[nodiscard]] double pace(double speed) const override { return speed; }
    [[nodiscard]] double frames_from(double from, int count, double speed) const override;
    bool go_to(double time) override;
    [[nodiscard]] bool has_changed() const override { return changed_; }
    [[nodiscard]] Frame read(bool playing) override;
    [[nodiscard]] Notes take_notes() override;

private:
    [[nodiscard]] bool is_being_set_up() const;
    void restart_as(const Scene& scene, std::uint64_t gesture);
    [[nodiscard]] Checkpoint start_of(const Scene& scene) const;
    void apply(std::span<const Command> commands, std::shared_ptr<const Scene> recipe,
               std::uint64_t gesture);
    void restore_for(double time);
    template <class Work>
    void simulate(Work work);
    void jumped();

    EngineOptions options_;
    Checkpoint now_;
    History history_;
    RollingAverages averages_;
    std::optional<Collision> collision_;
    std::size_t notes_taken_ = 0;
    RollingAverages::Clock::duration work_since_checkpoint_{};
    RollingAverages::Clock::duration checkpoint_cost_{};
    bool changed_ = true;
    bool broken_ = false;  // By an error in the middle of a step.
};

}  // namespace carom
