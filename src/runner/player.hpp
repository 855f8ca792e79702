#pragma once

#include "runner/live_run.hpp"
#include "runner/news.hpp"
#include "runner/order.hpp"

namespace carom {

class Recording;

/// Carries out orders on a live run or a file, and keeps it in step with real time. It is for one
/// thread, and works in short slices.
class Player {
public:
    using Clock = Meter::Clock;

    struct Playback {
        bool playing = false;
        double speed = 1;
        bool operator==(const Playback&) const = default;
    };

    /// Thrown by `EngineOptions::progress` to drop a start that nobody wants any more.
    struct Superseded {};

    explicit Player(EngineOptions options);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    void set_playback(Playback playback);
    /// Orders wait for a step or a seek to arrive, unless that takes too long.
    [[nodiscard]] bool is_ready_for(const Order& next) const;
    void serve(Order next);
    /// Goes toward the goal for at most about `slice`.
    void advance(Clock::duration slice);
    void halt();

    [[nodiscard]] bool is_playing() const { return playback_.playing && source_ && !stopped_; }
    [[nodiscard]] bool is_behind() const { return behind_; }
    [[nodiscard]] bool is_travelling() const { return journey_.has_value(); }
    [[nodiscard]] bool has_chores() const { return source_ && source_->has_chores(); }
    /// A frame of playback is left out unless it is `wanted`, as it would only replace the last.
    [[nodiscard]] News take_news(bool wanted);

private:
    struct Search {
        std::optional<std::int64_t> id;
        Timeline before;  ///< To go back to, if no collision comes.
    };

    /// The way to the goal of a step, a seek or a search for a collision.
    struct Journey {
        Clock::time_point began = Clock::now();
        std::optional<Search> search;
        bool interrupted = false;  // By play or pause.
    };

    void carry_out(order::Open& open);
    void carry_out(order::Follow& follow);
    void carry_out(const order::Edit& edit);
    void carry_out(const order::ChangeSphere& change);
    void carry_out(order::Undo /*undo*/);
    void carry_out(order::Redo /*redo*/);
    void carry_out(order::Step step);
    void carry_out(order::Seek seek);
    void carry_out(order::NextCollision search);
    void carry_out(order::SimulateFromHere /*simulate*/);
    void carry_out(order::ReturnToFile /*back*/);

    [[nodiscard]] bool is_overdue() const;
    LiveRun& live();
    void simulate(Recording& recording, std::unique_ptr<LiveRun>& into);
    void travel_to(double position);
    void follow_the_clock();
    bool go_on();
    void stop();

    EngineOptions options_;
    std::unique_ptr<LiveRun> live_;
    std::unique_ptr<Recording> recording_;
    Source* source_ = nullptr;  // The live run if there is one, or else the recording.
    Playback playback_;
    double goal_ = 0;
    std::optional<Journey> journey_;
    Clock::time_point last_tick_;
    News news_;
    std::uint64_t revision_ = 0;
    bool behind_ = false;
    bool stopped_ = false;
    bool restart_owed_ = false;
    bool frame_owed_ = false;
};

}  // namespace carom
