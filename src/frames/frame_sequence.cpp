#include "frames/frame_sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "frames/file_source.hpp"
#include "frames/live_run.hpp"

namespace carom {
namespace {

constexpr double default_film_seconds = 5;
constexpr double most_film_frames = 1e6;
constexpr double seconds_to_await_a_collision = 3600;
// What a picture's trails and plot are made from.
constexpr std::size_t trail_intervals_of_a_run = 120;
constexpr std::size_t trail_frames_of_a_file = 60;

double seconds_of_keyframes(const Scene& scene) {
    double seconds = 0;
    for (const Keyframe& keyframe : scene.keyframes) seconds = std::max(seconds, keyframe.time);
    return seconds;
}

double default_span(const Scene& scene) {
    const double seconds = seconds_of_keyframes(scene);
    if (seconds == 0) return default_film_seconds * scene.view.speed;
    return scene.view.paused ? 0 : seconds * scene.view.speed;
}

std::size_t count_intervals(double duration, const View& view, std::optional<int> fps,
                            bool with_plot) {
    if (duration == 0) return 0;
    if (!fps) return view.trails || with_plot ? trail_intervals_of_a_run : 1;
    const double intervals = std::max(1.0, std::round(duration / view.speed * *fps));
    if (intervals <= most_film_frames) return static_cast<std::size_t>(intervals);
    throw Error(
        fmt::format("this film would have {:.3g} frames, and the limit is a million; "
                    "give a shorter --time or a higher view.speed",
                    intervals));
}

}  // namespace

std::size_t frames_through_keyframes(const Scene& scene, int fps) {
    const double intervals = std::ceil(seconds_of_keyframes(scene) * fps - 1e-6);
    if (intervals <= most_film_frames) return static_cast<std::size_t>(intervals + 1);
    throw Error(
        fmt::format("this film would have {:.3g} frames, and the limit is a million; "
                    "give the last keyframe an earlier time",
                    intervals));
}

FrameSequence::FrameSequence(const Scene& scene, EngineOptions options,
                             std::optional<double> duration, std::optional<int> fps, bool with_plot)
    : scene_(scene) {
    const double span = duration.value_or(fps ? default_span(scene) : 0);
    size_ = count_intervals(span, scene.view, fps, with_plot && scene.view.plot != Plot::none) + 1;
    // It never goes back, so it needs no memory for a history.
    source_ = std::make_unique<LiveRun>(scene, std::move(options), 0);
    first_ = source_->position();
    last_ = first_ + span;
    interval_ = fps ? scene.view.speed / *fps : span / trail_intervals_of_a_run;
}

FrameSequence::FrameSequence(const std::shared_ptr<Trajectory>& file, std::size_t frame,
                             bool is_film, bool with_plot) {
    const std::size_t last = is_film ? file->find(-1) : frame;
    auto source = std::make_unique<FileSource>(file, frame);
    scene_ = *source->scene();
    source_ = std::move(source);
    if (!is_film && scene_.view.trails) frame -= std::min(frame, trail_frames_of_a_file);
    if (!is_film && with_plot && scene_.view.plot != Plot::none) frame = 0;
    size_ = last - frame + 1;
    first_ = static_cast<double>(frame);
    last_ = static_cast<double>(last);
}

double FrameSequence::share_done() const {
    return last_ > first_ ? (source_->position() - first_) / (last_ - first_) : 1;
}

bool FrameSequence::go_to(std::size_t index) {
    return source_->go_to(index + 1 == size_ ? last_
                                             : first_ + static_cast<double>(index) * interval_);
}

bool FrameSequence::go_to_collision() {
    auto& run = dynamic_cast<LiveRun&>(*source_);
    const double limit = last_ + seconds_to_await_a_collision * scene_.view.speed;
    if (!run.go_to_collision(scene_.view.selected, limit)) return false;
    if (run.is_on_collision()) return true;
    throw Error(
        fmt::format("no collision comes between the times {:g} and {:g}; give an earlier "
                    "--time, or leave out --next-collision",
                    last_, limit));
}

}  // namespace carom
