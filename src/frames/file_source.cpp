#include "frames/file_source.hpp"

#include <utility>

#include "model/frame_measurements.hpp"

namespace carom {
namespace {

using namespace std::chrono_literals;

/// How often the timeline grows while frames are being found.
constexpr auto growth_interval = 250ms;

}  // namespace

FileSource::FileSource(std::shared_ptr<Trajectory> file, std::size_t frame)
    : file_(std::move(file)),
      shown_(frame),
      position_(static_cast<double>(frame)),
      snapshot_(file_->snapshot(frame)),
      scene_(std::make_shared<const Scene>(file_->scene_around(snapshot_).scene)) {
    while (file_->frames() == 1 && FileSource::is_indexing()) FileSource::index_more();
}

Timeline FileSource::timeline() const {
    return {.end = last(),
            .position = static_cast<double>(shown_),
            .is_file = true,
            .is_growing = is_indexing()};
}

double FileSource::frames_from(double from, int count, double /*speed*/) const {
    return std::clamp(std::floor(from) + count, 0.0, last());
}

bool FileSource::go_to(double position) {
    position = std::clamp(position, 0.0, last());
    if (const auto frame = static_cast<std::size_t>(position); frame != shown_) {
        snapshot_ = file_->snapshot(frame);
        shown_ = frame;
        changed_ = true;
    }
    position_ = position;
    return true;
}

void FileSource::index_more() {
    try {
        file_->index_more();
    } catch (const Error& error) {
        damaged_ = true;
        notes_.push_back(std::string(error.what()) + " (only the frames before it are shown)");
    }
    if (!is_indexing() || std::chrono::steady_clock::now() > last_read_ + growth_interval)
        changed_ = true;
}

Frame FileSource::read(FrameOptions /*options*/) {
    changed_ = false;
    last_read_ = std::chrono::steady_clock::now();
    return {.snapshot = snapshot_,
            .measurements = measurements_of(snapshot_),
            .run = run_,
            .timeline = timeline(),
            .scene = scene_};
}

Notes FileSource::take_notes() {
    Notes notes = file_->take_notes();
    std::ranges::move(std::exchange(notes_, {}), std::back_inserter(notes));
    return notes;
}

}  // namespace carom
