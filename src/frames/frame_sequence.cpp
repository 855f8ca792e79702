#include "frames/frame_sequence.hpp"

#include <fmt/format.h>

#include <cmath>

#include "frames/file_source.hpp"
#include "frames/live_run.hpp"

namespace carom {
namespace {

constexpr double default_film_seconds = 5;
constexpr double most_film_frames = 1e6;
// What a picture's trails are made from.
constexpr std::size_t trail_intervals_of_a_run = 120;
constexpr std::size_t trail_frames_of_a_file = 60;

std::size_t count_intervals(double duration, const View& view, std::optional<int> fps) {
    if (duration == 0) return 0;
    if (!fps) return view.trails ? trail_intervals_of_a_run : 1;
    const double intervals = std::max(1.0, std::round(duration / view.speed * *fps));
    if (intervals <= most_film_frames) return static_cast<std::size_t>(intervals);
    throw Error(
        fmt::format("this film would have {:.3g} frames, and the limit is a million; "
                    "give a shorter --time or a higher view.speed",
                    intervals));
}

}  // namespace

FrameSequence::FrameSequence(const Scene& scene, EngineOptions options,
                             std::optional<double> duration, std::optional<int> fps)
    : scene_(scene) {
    const double span = duration.value_or(fps ? default_film_seconds * scene.view.speed : 0);
    size_ = count_intervals(span, scene.view, fps) + 1;
    // It never goes back, so it needs no memory for a history.
    source_ = std::make_unique<LiveRun>(scene, std::move(options), 0);
    first_ = source_->position();
    last_ = first_ + span;
    interval_ = fps ? scene.view.speed / *fps : span / trail_intervals_of_a_run;
}

FrameSequence::FrameSequence(const std::shared_ptr<Trajectory>& file, std::size_t frame,
                             bool is_film) {
    const std::size_t last = is_film ? file->find(-1) : frame;
    auto source = std::make_unique<FileSource>(file, frame);
    scene_ = *source->scene();
    source_ = std::move(source);
    if (!is_film && scene_.view.trails) frame -= std::min(frame, trail_frames_of_a_file);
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

}  // namespace carom
