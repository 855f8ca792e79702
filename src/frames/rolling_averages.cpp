#include "frames/rolling_averages.hpp"

#include <utility>

namespace carom {
namespace {

constexpr double period_seconds = 1;
/// A pace over less time than this would be noise.
constexpr double least_seconds = 0.1;

}  // namespace

void RollingAverages::reset(Engine& engine) {
    engine.begin_lap();
    *this = {};
    averaged_since_ = engine.time();
}

/// The mean pressure goes with the mean volume, which a piston leaves behind.
void RollingAverages::use_mean_volume(Measurements& now) {
    const Vec2 point{now.time, 1 / now.free_volume};
    const Vec2 last = std::exchange(volumes_.last, point).value_or(point);
    volumes_.duration += point.x - last.x;
    volumes_.inverse += (point.x - last.x) * (point.y + last.y) / 2;
    if (now.compressibility && volumes_.inverse > 0)
        *now.compressibility *= point.y * volumes_.duration / volumes_.inverse;
}

Frame RollingAverages::read(Engine& engine, FrameOptions options) {
    const bool playing = options.playing;
    Frame frame{.snapshot = options.detail >= FrameDetail::contacts
                                ? engine.snapshot_with_contacts()
                                : engine.snapshot(std::move(options.memory)),
                .solver_reason = engine.solver_reason()};
    Measurements& now = frame.measurements = engine.measure_quickly(frame.snapshot, Span::lap);
    const ClockReading mark{Clock::now(), now.time};
    if (!playing || !period_start_) period_start_ = mark;

    const double seconds = std::chrono::duration<double>(mark.when - period_start_->when).count();
    if (seconds > least_seconds) frame.pace = (mark.time - period_start_->time) / seconds;
    frame.averaged_time = mark.time - averaged_since_;
    use_mean_volume(now);
    if (seconds >= period_seconds) {
        last_period_ = {now, frame.averaged_time, frame.pace};
        period_start_ = mark;
        averaged_since_ = mark.time;
        engine.begin_lap();
        volumes_ = {.last = volumes_.last};
    }
    if (!last_period_) return frame;
    frame.pace = playing ? last_period_->pace : 0;
    // A period in which the clock hardly moved must not stand for the next.
    if (frame.averaged_time > 2 * last_period_->averaged_time) return frame;
    frame.averaged_time = last_period_->averaged_time;
    const Measurements& lap = last_period_->measurements;
    now.mean_temperature = lap.mean_temperature;
    now.pressure = lap.pressure;
    now.pressure_error = lap.pressure_error;
    now.wall_pressure = lap.wall_pressure;
    now.forces = lap.forces;
    now.stress = lap.stress;
    now.compressibility = lap.compressibility;
    now.compressibility_error = lap.compressibility_error;
    return frame;
}

}  // namespace carom
