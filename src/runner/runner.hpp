#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/stepped_by.hpp"
#include "runner/player.hpp"

namespace carom {

/// A `Player` behind a queue of requests. Only `step` does any work, usually on a thread of its
/// own, so that a slow simulation slows its clock and nothing else.
class Runner {
public:
    /// `wake` is called from `step` when there is an update.
    Runner(int threads, std::function<void()> wake, SteppedBy stepped_by = SteppedBy::own_thread);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner();

    /// Requests are served in turn, but one that only overrides the last replaces it.
    void send(Request next);
    void set_playback(bool playing, double speed, FrameDetail detail = FrameDetail::spheres);

    /// Serves one request, or plays on for at most about `slice`. Returns whether a request is
    /// still waiting or under way.
    bool step(std::chrono::milliseconds slice);
    /// Whether `step` has anything to do. It is only for the one who calls that.
    [[nodiscard]] bool has_work() const;

    [[nodiscard]] bool has_update() const;
    /// What has happened since the last call.
    [[nodiscard]] Update take();
    /// How far the placing of spheres has come, while that is under way.
    [[nodiscard]] std::optional<double> progress() const;
    /// Pauses, and returns once all requests are done and in the update. A step that has not
    /// arrived within `patience` ends where it is.
    void settle(std::chrono::milliseconds patience = std::chrono::seconds(20));

private:
    using Clock = Player::Clock;

    /// All that both threads touch, under `mutex_`.
    struct Shared {
        std::deque<Request> requests;
        Player::Playback playback;
        bool idle = true;
        bool hurried = false;
        bool quitting = false;
        std::optional<double> progress;
        Update update;
    };

    template <class Change>
    void tell(Change change);
    void work();
    void wait_for_work();
    [[nodiscard]] bool is_quitting() const;
    void report_progress(double share);
    void publish(Update update);

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Shared shared_;

    // Only `step`, and the thread that calls it, touch these.
    Player player_;
    Player::Playback playback_;
    bool can_be_cut_short_ = false;  // The request that is being served.
    Clock::time_point last_tick_;

    std::thread thread_;
};

}  // namespace carom
