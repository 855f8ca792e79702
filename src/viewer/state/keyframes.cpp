#include "viewer/state/keyframes.hpp"

#include <fmt/format.h>

namespace carom {
namespace {

constexpr double seconds_between_keyframes = 2;

Keyframe keyframe_of(const OrbitCamera& camera, double time) {
    const CameraPose pose = camera.pose();
    return {time, pose.orientation, pose.target, pose.distance};
}

std::size_t nearest_keyframe(const OrbitCamera& camera) {
    return camera.path().stops()[camera.path().stop_nearest(camera.path_time())].keyframe;
}

/// The scene's keyframes, for a change that is one step to undo.
std::vector<Keyframe>& keyframes_to_change(Session& session) {
    session.editor.keyframe_history.record(session.scene().keyframes);
    return session.editor.keyframes();
}

void go_to_keyframe(Session& session, std::size_t index) {
    session.camera.follow(session.scene());
    session.camera.go_to_path(session.scene().keyframes[index].time);
}

}  // namespace

void keep_view(Session& session) {
    std::vector<Keyframe>& keyframes = keyframes_to_change(session);
    session.camera.follow(session.scene());
    const double time =
        keyframes.empty() ? 0 : session.camera.path().duration() + seconds_between_keyframes;
    keyframes.push_back(keyframe_of(session.camera, time));
    go_to_keyframe(session, keyframes.size() - 1);
}

void replace_keyframe(Session& session) {
    const std::size_t index = nearest_keyframe(session.camera);
    Keyframe& keyframe = keyframes_to_change(session)[index];
    keyframe = keyframe_of(session.camera, keyframe.time);
    go_to_keyframe(session, index);
}

void remove_keyframe(Session& session) {
    std::vector<Keyframe>& keyframes = keyframes_to_change(session);
    const auto gone = keyframes.erase(
        keyframes.begin() + static_cast<std::ptrdiff_t>(nearest_keyframe(session.camera)));
    // Without its first keyframe, a film would open on a pause.
    if (gone == keyframes.begin() && !keyframes.empty()) {
        const double start = std::ranges::min(keyframes, {}, &Keyframe::time).time;
        for (Keyframe& keyframe : keyframes) keyframe.time -= start;
    }
    session.camera.follow(session.scene());
}

void retime_keyframe(Session& session, double time) {
    const std::size_t index = nearest_keyframe(session.camera);
    std::vector<Keyframe> before = session.scene().keyframes;
    session.editor.set(fmt::format("keyframe.{}.time", index), {time});
    if (session.scene().keyframes[index].time != before[index].time)
        session.editor.keyframe_history.record(std::move(before));
    go_to_keyframe(session, index);
}

void toggle_path_playing(Session& session) {
    OrbitCamera& camera = session.camera;
    if (camera.plays_path()) return camera.go_to_path(camera.path_time());
    camera.go_to_path(camera.path_time() < camera.path().duration() ? camera.path_time() : 0, true);
}

}  // namespace carom
