#include "viewer/state/playback_controls.hpp"

#include "viewer/state/session.hpp"

namespace carom {
namespace {

constexpr double slow_motion = 0.1;

}  // namespace

void PlaybackControls::toggle_pause() {
    View& view = session_.editor.view();
    if (view.paused && session_.plays_a_file()) {
        const Timeline& timeline = session_.frame()->timeline;
        if (!timeline.is_growing && timeline.position == timeline.end) seek(0);
    }
    view.paused = !view.paused;
}

void PlaybackControls::step(int frames) {
    session_.editor.view().paused = true;
    session_.send(request::Step{frames});
}

void PlaybackControls::seek(double position) {
    session_.send(request::Seek{position});
}

void PlaybackControls::advance(double seconds) {
    is_advancing = true;
    session_.send(request::Advance{seconds});
}

void PlaybackControls::run_to_collision() {
    View& view = session_.editor.view();
    view.paused = true;
    session_.send(
        request::NextCollision{session_.selection.sphere() ? view.selected : std::nullopt});
}

void PlaybackControls::restart() {
    if (session_.plays_a_file()) return seek(0);
    session_.editor.restart();
}

void PlaybackControls::simulate_from_here(std::optional<double> radius) {
    // In this order, or the file would play on first.
    session_.send(request::SimulateFromHere{radius});
    session_.editor.view().paused = false;
}

bool PlaybackControls::is_slow() const {
    return usual_speed_ && session_.scene().view.speed == *usual_speed_ * slow_motion;
}

void PlaybackControls::toggle_slow_motion() {
    if (is_slow()) {
        session_.editor.view().speed = *std::exchange(usual_speed_, std::nullopt);
    } else {
        usual_speed_ = session_.scene().view.speed;
        session_.editor.set("view.speed", {*usual_speed_ * slow_motion});
    }
}

}  // namespace carom
