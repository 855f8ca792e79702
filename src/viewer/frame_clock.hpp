#pragma once

#include <chrono>
#include <utility>

namespace carom {

/// Times the window's frames.
class FrameClock {
public:
    /// Marks the start of a frame, and returns the seconds since the last mark.
    double tick() { return seconds_since(std::exchange(frame_start_, Clock::now())); }

    void frame_done(bool drew_scene) {
        if (!drew_scene) return;
        scene_seconds_ = seconds_since(frame_start_);
        scene_end_ = Clock::now();
        ++frames_counted_;
        if (const double seconds = seconds_since(count_start_); seconds > 0.5) {
            frames_a_second_ = std::exchange(frames_counted_, 0) / seconds;
            count_start_ = scene_end_;
        }
    }

    /// Whether to draw the scene anew. While the GUI is `in_demand`, a slow scene gets only a third
    /// of the time.
    [[nodiscard]] bool scene_is_due(bool in_demand) const {
        return !in_demand || scene_seconds_ < 0.025 ||
               seconds_since(scene_end_) > 2 * scene_seconds_;
    }

    [[nodiscard]] double frames_a_second() const { return frames_a_second_; }

private:
    using Clock = std::chrono::steady_clock;

    static double seconds_since(Clock::time_point then) {
        return std::chrono::duration<double>(Clock::now() - then).count();
    }

    Clock::time_point frame_start_ = Clock::now();
    Clock::time_point scene_end_ = frame_start_;
    Clock::time_point count_start_ = frame_start_;
    double scene_seconds_ = 0;
    int frames_counted_ = 0;
    double frames_a_second_ = 0;
};

}  // namespace carom
