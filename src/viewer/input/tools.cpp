#include "viewer/input/tools.hpp"

#include "base/translation.hpp"
#include "overlay/pane_painter.hpp"
#include "render/piston.hpp"
#include "viewer/scene_view.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {
namespace {

/// A thrown sphere reaches the arrow's tip in this many seconds of playback.
constexpr double flight_seconds = 0.5;

}  // namespace

Vec3 Tools::ToolDrag::under(Vec2 pointer) const {
    const geometry::Ray ray = pane.ray_through(pointer);
    const double slope = dot(ray.direction, normal);
    // The discs' plane may be seen edge on.
    if (std::abs(slope) < 1e-3) return now;
    Vec3 point = ray.origin + ray.direction * (dot(start - ray.origin, normal) / slope);
    if (normal.z == 1) point.z = start.z;
    return point;
}

Vec3 Tools::ToolDrag::aim(double speed) const {
    return has_moved ? (now - sphere->position) / (flight_seconds * speed) : Vec3{0};
}

void Tools::hold_entry(Session& session, ToolDrag& drag, SceneEntry entry) {
    drag.entry = entry;
    session.selection.select(entry);
    if (entry.section == "obstacle") {
        drag.obstacle = obstacle_at(session, entry.index);
    } else {
        Scene zone = zone_at(session, entry);
        drag.region = region_in(zone);
    }
}

bool Tools::take_hold(Session& session, ToolDrag& drag, const Pick& pick) {
    drag.start = pick.point;
    if (pick.kind == Pick::Kind::piston) {
        // It slides in the plane through its rod that faces the eye most.
        if (std::abs(drag.normal.x) > 0.99) return false;
        drag.normal = normalize(drag.normal * Vec3{0, 1, 1});
        drag.tool = Tool::move;
        drag.width = session.frame()->snapshot.box.size.x;
        return true;
    }
    if (drag.tool == Tool::orbit) return false;
    if (pick.kind == Pick::Kind::sphere) {
        if (drag.tool == Tool::turn) return false;
        session.selection.select_sphere(pick.id);
        session.selection.stop_following();
        if (!session.selection.sphere()) return false;
        drag.sphere = *session.selection.sphere();
        drag.start = drag.sphere->position;
        return true;
    }
    const bool is_obstacle = pick.kind == Pick::Kind::obstacle;
    if (drag.tool == Tool::fling || (drag.tool == Tool::turn && !is_obstacle) ||
        pick.index >= find_section(pick.section)->entries(session.scene()))
        return false;
    hold_entry(session, drag, {pick.section, pick.index});
    drag.stirs = is_obstacle && drag.tool == Tool::move && can_stir(session, pick.index);
    if (drag.tool != Tool::turn) return true;
    drag.obstacle = centered(*drag.obstacle);
    drag.start = drag.pivot = middle_of(*drag.obstacle);
    return true;
}

bool Tools::press(Session& session, const Pane& pane, Vec2 pointer,
                  const std::optional<Pick>& pick) {
    if (!session.can_edit()) return false;
    const Space space(session.frame()->snapshot);
    ToolDrag drag{
        .tool = chosen,
        .pane = pane,
        .normal = space.dimensions == 2 ? Vec3{0, 0, 1} : transpose(pane.lens.rotation)[2],
        .pressed_at = pointer};
    const bool adds = chosen == Tool::add_sphere || chosen == Tool::add_obstacle;
    if (adds && !(pick && pick->kind == Pick::Kind::piston)) {
        drag.start = kept_inside(space, pane.lens.target, 0);
    } else if (!pick || !take_hold(session, drag, *pick)) {
        return false;
    }
    drag.now = drag.start;
    drag.start = drag.now = drag.under(pointer);
    if (drag.tool == Tool::add_sphere) drag.sphere = new_sphere(session, drag.start);
    if (drag.tool == Tool::add_obstacle) {
        session.selection.clear();
        add_object(session, new_object, drag.start);
        chosen = drag.tool = Tool::move;
        if (const auto added = session.selection.entry()) hold_entry(session, drag, *added);
    }
    drag_ = drag;
    return true;
}

void Tools::turn(Session& session, bool coarse) {
    ToolDrag& drag = *drag_;
    const Vec3 from = drag.start - drag.pivot;
    const Vec3 to = drag.now - drag.pivot;
    const double exact = glm::degrees(std::atan2(dot(cross(from, to), drag.normal), dot(from, to)));
    const double grain = coarse ? 15 : 1;
    const double degrees = grain * std::round(exact / grain) + 0.0;
    if (std::exchange(drag.degrees, degrees) == degrees) return;
    // A view along an axis is off it by rounding, and that should not show in the scene file.
    const Vec3 axis = round(drag.normal * 1e9) / 1e9 + 0.0;
    const Obstacle next = turned(*drag.obstacle, axis, degrees);
    set_obstacle(session, drag.entry.index, next.mesh ? with_middle_at(next, drag.pivot) : next);
}

void Tools::move(Session& session) {
    const ToolDrag& drag = *drag_;
    const Vec3 offset = drag.now - drag.start;
    const Space space(session.frame()->snapshot);
    if (drag.width) {
        push_piston(session,
                    std::clamp(*drag.width + offset.x, *drag.width / 20, *drag.width * 20));
    } else if (drag.sphere) {
        const Vec3 position =
            kept_inside(space, drag.sphere->position + offset, drag.sphere->radius);
        update_sphere(session, {.id = drag.sphere->id, .position = position});
    } else if (drag.obstacle) {
        Obstacle moved = *drag.obstacle;
        moved.center = moved.center.value_or(Vec3{0}) + offset;
        if (drag.stirs) return stir(session, drag.entry.index, *moved.center);
        set_obstacle(session, drag.entry.index, moved);
    } else if (drag.region && session.selection.entry()) {
        // It stops at the sides of the box, where it does not reach beyond them already.
        const Vec3 step = min(max(offset, min(space.low - drag.region->low, 0.0)),
                              max(space.high() - drag.region->high, 0.0));
        Scene zone = zone_at(session, drag.entry);
        region_in(zone) = {drag.region->low + step, drag.region->high + step};
        session.editor.set_entry(drag.entry, std::move(zone));
    }
}

void Tools::drag_to(Session& session, Vec2 pointer, bool coarse) {
    if (!drag_ || !session.can_edit()) return;
    ToolDrag& drag = *drag_;
    drag.has_moved = drag.has_moved || distance(pointer, drag.pressed_at) > click_slack;
    if (!drag.has_moved) return;
    drag.now = drag.under(pointer);
    if (drag.tool == Tool::turn) turn(session, coarse);
    if (drag.tool == Tool::move) move(session);
}

void Tools::release(Session& session) {
    std::optional<ToolDrag> drag = std::exchange(drag_, std::nullopt);
    if (!drag || !drag->sphere) return;
    const Vec3 velocity = drag->aim(session.scene().view.speed);
    if (drag->tool == Tool::add_sphere) {
        drag->sphere->velocity = velocity;
        add_sphere(session, *drag->sphere);
    } else if (drag->tool == Tool::fling && drag->has_moved) {
        update_sphere(session, {.id = drag->sphere->id, .velocity = velocity});
    }
}

std::string_view Tools::hint() const {
    switch (chosen) {
        case Tool::move:
            return tr("Drag a sphere or an object. While the scene plays, an obstacle stirs.");
        case Tool::fling:
            return tr("Drag from a sphere to where it should be in half a second.");
        case Tool::turn:
            return tr("Drag an obstacle round its centre. Shift turns in steps of 15°.");
        case Tool::add_sphere:
            return tr("Click to add a sphere, or drag to throw it in.");
        case Tool::add_obstacle:
            return tr("Click where it should stand.");
        default:
            return {};
    }
}

void Tools::draw_handle(const Session& session, Widgets& widgets) const {
    if (!session.can_edit()) return;
    const std::optional<Piston> piston = piston_of(session.frame()->snapshot, session.scene().view);
    if (!piston) return;
    const Vec3 grip = (piston->grip.low + piston->grip.high) / 2.0;
    const Vec2 pointer{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
    for (const Pane& pane : panes_of(session)) {
        const std::optional<Vec2> pixel = pane.project(grip);
        if (!pixel) continue;
        widgets.locate("piston.handle", to_imgui(*pixel - 4.0), to_imgui(*pixel + 4.0));
        const bool is_at_hand = (drag_ && drag_->width) || distance(pointer, *pixel) < em(2);
        const ImU32 color = is_at_hand ? theme::arc : theme::dim;
        const Vec3 foot{grip.x, piston->grip.low.y - em(0.8F) * pane.pixel_length_at(grip), grip.z};
        const Vec3 reach{em(1.2F) * pane.pixel_length_at(grip), 0, 0};
        const PanePainter painter(pane);
        painter.arrow(foot, foot + reach, color, 0.1F);
        painter.arrow(foot, foot - reach, color, 0.1F);
    }
}

void Tools::draw(const Session& session, Widgets& widgets) const {
    draw_handle(session, widgets);
    if (!drag_ || drag_->tool == Tool::move) return;
    const ToolDrag& drag = *drag_;
    for (const Pane& pane : panes_of(session)) {
        PanePainter painter(pane);
        const Vec3 center = drag.sphere ? drag.sphere->position : drag.pivot;
        if (drag.tool == Tool::add_sphere) painter.ring(center, drag.sphere->radius, theme::arc);
        if (!drag.has_moved) continue;
        if (drag.tool == Tool::turn) painter.dashes(center, drag.start, theme::arc, 0.1F);
        painter.arrow(center, drag.now, theme::arc, 0.16F);
        painter.label(center, drag.now,
                      drag.sphere ? tr("speed {}",
                                       number_text(length(drag.aim(session.scene().view.speed)), 3))
                                  : number_text(drag.degrees) + "°",
                      theme::text);
    }
}

}  // namespace carom
