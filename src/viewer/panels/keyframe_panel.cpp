#include "viewer/panels/keyframe_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/translation.hpp"
#include "viewer/state/keyframes.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

void draw_track(OrbitCamera& camera, Widgets& widgets) {
    const CameraPath& path = camera.path();
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(equal_width(1), em(3)), ImGui::GetFrameHeight()};
    ImGui::InvisibleButton("keyframes.track", size);
    widgets.describe("keyframes.track", tr("Drag to go along the way between the kept views."));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float y = low.y + size.y / 2;
    if (path.stops().size() < 2) {
        canvas.AddText(
            {low.x, y - em(0.5F)}, theme::dim,
            path.empty() ? tr("Keep a view to start from.") : tr("Turn, and keep another."));
        return;
    }

    const double left = low.x + em(0.5F);
    const double pixels = (size.x - em(1)) / std::max(path.duration(), 1e-9);
    const auto x_of = [&](double time) { return static_cast<float>(left + time * pixels); };
    if (ImGui::IsItemActive()) {
        const double time = (ImGui::GetIO().MousePos.x - left) / pixels;
        const double stop = path.stops()[path.stop_nearest(time)].time;
        camera.go_to_path(std::abs(stop - time) * pixels < em(0.3F) ? stop : time);
    }
    canvas.AddLine({x_of(0), y}, {x_of(path.duration()), y}, theme::rule, em(0.25F));
    const CameraPath::Stop& nearest = path.stops()[path.stop_nearest(camera.path_time())];
    for (const CameraPath::Stop& stop : path.stops()) {
        canvas.AddNgonFilled({x_of(stop.time), y}, em(0.45F),
                             &stop == &nearest ? theme::text : theme::dim, 4);
    }
    const float x = x_of(camera.path_time());
    canvas.AddRectFilled({x - em(0.12F), low.y}, {x + em(0.12F), low.y + size.y},
                         theme::faded(theme::accent, camera.on_path() ? 1 : 0.45), em(0.1F));
}

void draw_ways(Session& session, Widgets& widgets) {
    struct Way {
        Interpolation way;
        const char* name;
        const char* label;
        const char* help;
    };
    const std::array<Way, 3> ways{
        {{Interpolation::slerp, "slerp", tr("Slerp"),
          tr("Between the quaternions: about one axis, at a steady rate.")},
         {Interpolation::matrix, "matrix", tr("Matrix"),
          tr("Entry by entry. What lies between is no rotation, and shrinks the scene.")},
         {Interpolation::euler, "euler", tr("Euler"),
          tr("Yaw, pitch and roll, each by itself. The scene takes a detour.")}}};
    View& view = session.editor.view();
    bool chosen = false;
    const float width = std::floor(0.92F * equal_width(4));
    for (const Way& way : ways) {
        if (widgets.choice(fmt::format("view.interpolation.{}", way.name), way.label,
                           !view.split && view.interpolation == way.way, width, way.help)) {
            view.interpolation = way.way;
            view.split = false;
            chosen = true;
        }
        ImGui::SameLine();
    }
    if (widgets.choice("view.interpolation.all", tr("All three"),
                       view.split && view.euler && session.camera.on_path(), equal_width(1),
                       tr("Compare them side by side."))) {
        view.split = view.euler = chosen = true;
    }
    if (!chosen) return;
    // At a keyframe all ways look alike, so from there it plays.
    OrbitCamera& camera = session.camera;
    const double now = camera.path_time();
    const bool at_a_stop = camera.path().stops()[camera.path().stop_nearest(now)].time == now;
    if (at_a_stop && !camera.plays_path()) return toggle_path_playing(session);
    camera.go_to_path(now, camera.plays_path());
}

void draw_nearest_keyframe(Session& session, Widgets& widgets) {
    const CameraPath& path = session.camera.path();
    const std::size_t stop = path.empty() ? 0 : path.stop_nearest(session.camera.path_time());
    ImGui::BeginDisabled(path.empty());
    KeyRows::label(tr("View {} at", stop + 1), 5.3F);
    const auto time = KeyRows(widgets, session.editor)
                          .typed("keyframe.0.time", "keyframes.time",
                                 path.empty() ? 0 : path.stops()[stop].time, em(3), false);
    ImGui::SameLine();
    text("s", theme::dim);
    ImGui::SameLine();
    const bool replaces =
        widgets.button("keyframes.replace", tr("Replace"),
                       equal_width(1) - em(1.8F) - ImGui::GetStyle().ItemSpacing.x,
                       tr("Put the view that you see now in its place."));
    ImGui::SameLine();
    const bool removes = widgets.icon("keyframes.remove", Icon::close, tr("Remove this keyframe."));
    ImGui::EndDisabled();
    if (path.empty()) return;
    if (time) retime_keyframe(session, *time);
    if (replaces) replace_keyframe(session);
    if (removes) remove_keyframe(session);
}

}  // namespace

void draw_keyframe_panel(Session& session, Widgets& widgets) {
    OrbitCamera& camera = session.camera;
    const bool has_way = camera.path().stops().size() > 1;
    if (widgets.button("keyframes.keep", tr("Keep this view"), 0.6F * equal_width(1),
                       tr("Add it as a keyframe, two seconds after the last. (K)"))) {
        keep_view(session);
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!has_way);
    if (widgets.button("keyframes.film", tr("Film…"), equal_width(1),
                       tr("Save a film that follows the keyframes."))) {
        session.picture_dialog_wanted = true;
    }
    ImGui::EndDisabled();

    if (widgets.icon("keyframes.play", camera.plays_path() ? Icon::pause : Icon::play,
                     tr("Play or pause the way between the kept views."), has_way)) {
        toggle_path_playing(session);
    }
    ImGui::SameLine();
    draw_track(camera, widgets);
    ImGui::BeginDisabled(!has_way);
    draw_ways(session, widgets);
    ImGui::EndDisabled();
    draw_nearest_keyframe(session, widgets);
}

}  // namespace carom
