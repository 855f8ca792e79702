#include "overlay/path_figure.hpp"

#include <algorithm>
#include <cmath>

#include "base/translation.hpp"
#include "overlay/arcball_figures.hpp"

namespace carom {
namespace {

/// The way of one direction of the scene, by one kind of interpolation.
struct BallTrace {
    const CameraPath& path;
    Vec3 direction;
    Interpolation way;
    const Pane& pane;

    [[nodiscard]] Vec3 at(double time) const { return path.at(time, way).matrix() * direction; }
    [[nodiscard]] ImVec2 pixel(Vec3 point) const { return to_imgui(place_on_ball(point, pane)); }

    /// Calls `visit` with points at equal times, `parts` to each stretch between two keyframes.
    template <class Visit>
    void walk(int parts, Visit visit) const {
        const auto stops = path.stops();
        for (std::size_t k = 1; k < stops.size(); ++k) {
            for (int i = 0; i < parts; ++i)
                visit(at(std::lerp(stops[k - 1].time, stops[k].time, 1.0 * i / parts)));
        }
        visit(at(path.duration()));
    }

    /// What lies on the far side of the ball is fainter.
    void stroke(ImU32 color, double opacity, float width) const {
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        bool is_far = false;
        const auto end_piece = [&] {
            canvas.PathStroke(theme::faded(color, is_far ? 0.45 * opacity : opacity), 0, width);
        };
        walk(std::clamp(600 / static_cast<int>(path.stops().size()), 2, 64), [&](Vec3 point) {
            canvas.PathLineToMergeDuplicate(pixel(point));
            if (is_far == (point.z < -1e-9)) return;
            end_piece();
            is_far = !is_far;
            canvas.PathLineTo(pixel(point));
        });
        end_piece();
    }

    void dot(Vec3 point, float radius) const {
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        canvas.AddCircleFilled(pixel(point), em(radius + 0.08F), theme::shadow, 20);
        canvas.AddCircleFilled(pixel(point), em(radius), color_of(way), 20);
    }
};

void draw_numbered_stops(const BallTrace& trace) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    std::size_t number = 0;
    for (const CameraPath::Stop& stop : trace.path.stops()) {
        const Vec2 place = place_on_ball(stop.pose.orientation * trace.direction, trace.pane);
        canvas.AddCircleFilled(to_imgui(place), em(0.68F), theme::panel, 32);
        canvas.AddCircle(to_imgui(place), em(0.68F), theme::text, 32, em(0.08F));
        draw_text(std::to_string(++number), place + Vec2{0.5, 0}, Vec2{0.5}, theme::text);
    }
}

}  // namespace

ImU32 color_of(Interpolation way) {
    return theme::series.at(way == Interpolation::slerp ? 5 : way == Interpolation::euler ? 3 : 2);
}

const char* name_of(Interpolation way) {
    if (way == Interpolation::slerp) return tr("Slerp");
    return way == Interpolation::euler ? tr("Euler angles") : tr("Matrix entries");
}

void draw_paths(const OrbitCamera& camera, std::size_t index, const Pane& pane) {
    constexpr std::size_t most_marked = 20;
    const CameraPath& path = camera.path();
    const double now = camera.path_time();
    const BallTrace own{path, path.telling_direction(), camera.interpolation(index), pane};
    for (const Interpolation way :
         {Interpolation::euler, Interpolation::matrix, Interpolation::slerp}) {
        if (way == own.way) continue;
        const BallTrace other{path, own.direction, way, pane};
        other.stroke(color_of(way), 0.75, em(0.09F));
        other.dot(other.at(now), 0.22F);
    }
    own.stroke(theme::shadow, 0.8, em(0.34F));
    own.stroke(color_of(own.way), 1, em(0.18F));
    if (path.stops().size() <= most_marked) {
        own.walk(10, [&](Vec3 point) { own.dot(point, 0.19F); });
        draw_numbered_stops(own);
    }
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddCircle(own.pixel(own.at(now)), em(0.85F), theme::shadow, 32, em(0.34F));
    canvas.AddCircle(own.pixel(own.at(now)), em(0.85F), color_of(own.way), 32, em(0.18F));
}

}  // namespace carom
