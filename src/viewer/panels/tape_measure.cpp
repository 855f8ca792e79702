#include "viewer/panels/tape_measure.hpp"

#include "base/translation.hpp"
#include "model/space.hpp"
#include "model/unit_labels.hpp"
#include "overlay/pane_painter.hpp"
#include "overlay/ruler.hpp"
#include "viewer/scene_view.hpp"

namespace carom {
namespace {

/// Returns whether it is being dragged.
bool drag_handle(const std::string& name, Vec2 pixel, Widgets& widgets) {
    const Vec2 size{em(1.4F)};
    begin_handle(name.c_str(), floor(pixel - size / 2.0), size);
    ImGui::InvisibleButton("end", to_imgui(size));
    const bool is_dragged = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    widgets.describe(name, tr("Drag the tape's ends. They catch on a sphere's centre."));
    ImGui::End();
    return is_dragged;
}

/// The point of the plane under the pointer, within the box, or a sphere's centre near it.
std::optional<Vec3> pointed_at(const Snapshot& now, const RulerPlane& plane, const Pane& pane) {
    constexpr std::size_t most_to_catch_on = 1000;
    const Vec2 pointer{ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
    const geometry::Ray ray = pane.ray_through(pointer);
    const double slope = ray.direction[plane.depth];
    if (std::abs(slope) < 1e-3) return std::nullopt;
    const Vec3 point =
        ray.origin + ray.direction * ((plane.origin - ray.origin)[plane.depth] / slope);
    const double reach = em(0.5F) * pane.pixel_length_at(point);
    for (const Particle& sphere :
         std::span(now.spheres).first(std::min(now.spheres.size(), most_to_catch_on))) {
        if (distance(sphere.position, point) < std::min(reach, sphere.radius))
            return sphere.position;
    }
    return clamp(point, Space(now).low, Space(now).high());
}

}  // namespace

void TapeMeasure::draw(const Session& session, Widgets& widgets) {
    const View& view = session.scene().view;
    if (!view.ruler || !session.frame() || session.camera.split()) return;
    const Snapshot& now = session.frame()->snapshot;
    const Pane pane = panes_of(session).front();
    const RulerPlane plane(now, view, pane.lens);
    if (!ends_) {
        ends_ = {plane.origin, plane.origin};
        for (Vec3& end : *ends_) end[plane.up] += now.box.size[plane.up];
        ends_->back()[plane.across] += now.box.size[plane.across] / 4;
    }
    for (std::size_t i = 0; i < 2; ++i) {
        Vec3& end = (*ends_)[i];
        end[plane.depth] = plane.origin[plane.depth];
        const std::optional<Vec2> pixel = pane.project(end);
        if (pixel && *pixel == clamp(*pixel, pane.corner, pane.corner + pane.size) &&
            drag_handle(fmt::format("tape.{}", i), *pixel, widgets))
            end = pointed_at(now, plane, pane).value_or(end);
    }
    const auto [from, to] = *ends_;
    const ImU32 color = theme::series.back();
    PanePainter painter(pane);
    painter.arrow(mix(from, to, 0.5), from, color, 0.1F);
    painter.arrow(mix(from, to, 0.5), to, color, 0.1F);
    for (const Vec3 end : *ends_) painter.ring(end, em(0.5F) * pane.pixel_length_at(end), color);
    const std::string unit = unit_label(dimension::length, view.units);
    const Vec3 middle = mix(from, to, 0.5);
    const Vec3 aside = cross(to - from, Mat3{1}[plane.depth]);
    painter.label(middle + aside, middle,
                  number_text(distance(from, to), 3) + (unit.empty() ? "" : ' ' + unit), color);
}

}  // namespace carom
