#include "overlay/scene_figures.hpp"

#include "overlay/arcball_figures.hpp"
#include "overlay/collision_figure.hpp"
#include "overlay/legend.hpp"
#include "overlay/object_labels.hpp"
#include "overlay/pane_caption.hpp"
#include "overlay/path_figure.hpp"
#include "overlay/ruler.hpp"
#include "overlay/sensor_labels.hpp"

namespace carom {
namespace {

void draw_turning(const OrbitCamera& camera, std::size_t index, const Pane& pane, bool is_pinned,
                  bool has_paths) {
    const std::optional<Arcball::Drag>& drag = camera.arcball(index).drag();
    if (!pane.gimbals && (drag || is_pinned || has_paths)) draw_ball(pane, !has_paths);
    if (has_paths) return draw_paths(camera, index, pane);
    if (const auto& arc = drag || !is_pinned ? drag : camera.last_drag(index)) draw_arc(*arc, pane);
    draw_gimbal_labels(pane);
}

}  // namespace

std::optional<Pane> legend_pane(const OrbitCamera& camera, Vec2 corner) {
    // The Euler pane has its sliders there.
    const Pane pane = camera.panes(corner)[camera.split() ? 1 : 0];
    return pane.size.x > em(22) && pane.size.y > em(18) ? std::optional(pane) : std::nullopt;
}

void SceneFigures::draw(Vec2 corner) const {
    const bool has_paths = camera.on_path() && camera.path().stops().size() > 1 &&
                           (with_paths || view.pin_ball || camera.split());
    const std::vector<Pane> panes = camera.panes(corner);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const Pane& pane = panes[i];
        canvas.PushClipRect(to_imgui(pane.corner), to_imgui(pane.corner + pane.size));
        draw_ruler(snapshot, view, pane);
        if (collision) draw_collision_figure(*collision, snapshot.spheres.size(), pane);
        draw_sensor_labels(snapshot, measurements.sensors, view, pane);
        draw_object_labels(snapshot, view, pane);
        draw_turning(camera, i, pane, view.pin_ball, has_paths);
        if (with_axes && has_room_for_axes(pane)) draw_axes(pane);
        if (camera.split() || has_paths) draw_pane_caption(camera, i, pane);
        if (i > 0) {
            canvas.AddRectFilled(to_imgui(pane.corner),
                                 to_imgui(pane.corner + Vec2{em(0.1F), pane.size.y}), theme::rule);
        }
        canvas.PopClipRect();
    }
    if (const auto pane = with_legend ? legend_pane(camera, corner) : std::nullopt)
        draw_legend(colors, snapshot, *pane);
}

}  // namespace carom
