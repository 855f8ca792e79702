#include "viewer/pictures/film_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace carom {
namespace {

/// A turntable's last frame would repeat its first.
int frames_of(const FilmPlan& plan) {
    const int intervals = static_cast<int>(std::ceil(plan.seconds * FilmRecorder::fps - 1e-6));
    return std::max(1, intervals + (plan.camera == FilmPlan::Camera::turntable ? 0 : 1));
}

}  // namespace

FilmRecorder::FilmRecorder(Session& session, const FilmPlan& plan, std::filesystem::path file,
                           glm::ivec2 size)
    : session_(session),
      plan_(plan),
      file_(std::move(file)),
      encoder_(start_film(file_, size, fps)),
      frames_(frames_of(plan)),
      was_paused_(session.scene().view.paused) {
    if (plan.plays == was_paused_) session.playback.toggle_pause();
}

FilmRecorder::~FilmRecorder() {
    if (plan_.plays == was_paused_) session_.editor.view().paused = was_paused_;
}

void FilmRecorder::stop() {
    frames_ = std::max(1, taken_);
}

bool FilmRecorder::work(const std::function<Image()>& take_picture) {
    if (is_finishing()) return encoder_->finish();
    if (session_.playback.is_advancing || session_.is_starting() || Clock::now() < due_ ||
        !encoder_->is_ready()) {
        return false;
    }
    constexpr std::chrono::microseconds interval{1'000'000 / fps};
    due_ = std::max(due_ + interval, Clock::now());

    if (plan_.camera == FilmPlan::Camera::keyframes) session_.camera.go_to_path(seconds_done());
    const Image image = take_picture();
    encoder_->add(std::as_bytes(std::span(image.pixels)));
    ++taken_;
    if (plan_.camera == FilmPlan::Camera::turntable)
        session_.camera.turn_about_up(2 * std::numbers::pi / frames_of(plan_));
    if (!is_finishing() && !session_.scene().view.paused) session_.playback.advance(1.0 / fps);
    return false;
}

}  // namespace carom
