#pragma once

#include "base/stepped_by.hpp"
#include "frames/live_run.hpp"
#include "runner/frame_recycler.hpp"
#include "runner/request.hpp"
#include "runner/sliced_placement.hpp"
#include "runner/update.hpp"

namespace carom {

class FileSource;

/// Carries out requests on a live run or a file, and keeps it in step with real time. It is for one
/// thread, and works in short slices.
class Player {
public:
    using Clock = RollingAverages::Clock;

    struct Playback {
        bool playing = false;
        double speed = 1;
        FrameDetail detail = FrameDetail::spheres;
        bool operator==(const Playback&) const = default;
    };

    /// Thrown by `EngineOptions::progress` to drop a start that nobody wants any more.
    struct Superseded {};

    /// Without a thread of its own, it places spheres in slices too.
    explicit Player(EngineOptions options, SteppedBy stepped_by = SteppedBy::own_thread);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    void set_playback(Playback playback);
    /// Requests wait for a step or a seek to arrive, unless that takes too long.
    [[nodiscard]] bool is_ready_for(const Request& next) const;
    void serve(Request next);
    /// Goes toward the goal for at most about `slice`.
    void advance(Clock::duration slice);
    void halt();

    [[nodiscard]] bool is_playing() const { return playback_.playing && source_ && !stopped_; }
    [[nodiscard]] bool is_placing() const { return interrupted_.has_value(); }
    [[nodiscard]] bool is_behind() const { return behind_; }
    [[nodiscard]] bool is_seeking() const { return seek_.has_value(); }
    [[nodiscard]] bool is_indexing() const { return source_ && source_->is_indexing(); }
    /// A frame of playback is left out unless it is `wanted`, as it would only replace the last.
    [[nodiscard]] Update take_update(bool wanted);

private:
    struct Search {
        std::optional<std::int64_t> id;
        Timeline before;  ///< To go back to, if no collision comes.
    };

    /// The way to the goal of a step, a seek or a search for a collision.
    struct PendingSeek {
        Clock::time_point began = Clock::now();
        std::optional<Search> search;
        bool interrupted = false;  // By play or pause.
    };

    /// A solver stops only at whole steps, so a film's clock is kept apart from the source's.
    struct FilmClock {
        double goal = 0;
        std::optional<double> reached;  ///< Empty while it is on its way.
    };

    void carry_out(request::Open& open);
    void carry_out(const request::Read& read);
    void carry_out(request::Start& start);
    void carry_out(const request::ApplyEdit& edit);
    void carry_out(request::Undo /*undo*/);
    void carry_out(request::Redo /*redo*/);
    void carry_out(request::Step step);
    void carry_out(request::Seek seek);
    void carry_out(request::Advance advance);
    void carry_out(request::NextCollision search);
    void carry_out(request::SimulateFromHere answer);
    void carry_out(request::ReturnToFile /*back*/);

    [[nodiscard]] bool is_overdue() const;
    void place_on(Clock::duration slice);
    void start_first_scene();
    LiveRun& live();
    /// If it needs a radius, it asks for one and leaves `into` alone.
    void simulate(FileSource& file, std::unique_ptr<LiveRun>& into);
    void seek_to(double position);
    void follow_the_clock();
    bool go_on();
    void stop();

    EngineOptions options_;
    std::unique_ptr<LiveRun> live_;
    std::unique_ptr<FileSource> file_;
    FrameSource* source_ = nullptr;  // The live run if there is one, or else the file.
    // What is left of requests that were cut short.
    std::optional<Scene> first_scene_;
    request::ApplyEdit unfinished_;
    SlicedPlacement placement_;
    std::optional<Request> interrupted_;  // It is served again once its spheres are placed.
    RadiusQuestion question_;             // The last that was asked.
    Playback playback_;
    double goal_ = 0;
    std::optional<PendingSeek> seek_;
    std::optional<FilmClock> film_clock_;
    Clock::time_point last_tick_;
    Update update_;
    FrameRecycler recycler_;
    std::uint64_t revision_ = 0;
    bool behind_ = false;
    bool stopped_ = false;
    bool frame_owed_ = false;
};

}  // namespace carom
