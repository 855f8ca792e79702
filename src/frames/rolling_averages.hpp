#pragma once

#include <chrono>

#include "frames/frame_source.hpp"
#include "sim/engine.hpp"

namespace carom {

/// Makes frames whose pace and averages are steady enough to read.
class RollingAverages {
public:
    using Clock = std::chrono::steady_clock;

    /// Forgets what came before a restart or an edit.
    void reset(Engine& engine);
    [[nodiscard]] Frame read(Engine& engine, FrameOptions options);

private:
    struct ClockReading {
        Clock::time_point when;
        double time;
    };

    struct Period {
        Measurements measurements;
        double averaged_time;
        double pace;
    };

    /// The integral of 1 / volume over the period.
    struct Volumes {
        double inverse = 0;
        double duration = 0;
        std::optional<Vec2> last;  ///< A time, and 1 / volume then.
    };

    void use_mean_volume(Measurements& now);

    Volumes volumes_;
    std::optional<ClockReading> period_start_;
    std::optional<Period> last_period_;
    double averaged_since_ = 0;
};

}  // namespace carom
