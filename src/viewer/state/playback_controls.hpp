#pragma once

#include <optional>

namespace carom {

class Session;

/// What the user can do to the clock.
class PlaybackControls {
public:
    explicit PlaybackControls(Session& session) : session_(session) {}

    void toggle_pause();
    /// Pauses, and goes on by some frames, or back.
    void step(int frames = 1);
    void seek(double position);
    /// Goes on by some seconds of playback, however long that takes.
    void advance(double seconds);
    void run_to_collision();
    void restart();
    /// Carries on from the frame of a file that is shown.
    void simulate_from_here(std::optional<double> radius = {});
    void toggle_slow_motion();
    [[nodiscard]] bool is_slow() const;

    void on_new_document() { usual_speed_.reset(); }

    /// Stops the clock without pausing: for a drag, the picture dialog or a film.
    bool is_held = false;
    /// From an `advance` until its frame has come.
    bool is_advancing = false;

private:
    Session& session_;
    std::optional<double> usual_speed_;
};

}  // namespace carom
