#include "viewer/input/tools.hpp"

#include "base/translation.hpp"
#include "overlay/pane_painter.hpp"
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

bool Tools::press(Session& session, const Pane& pane, Vec2 pointer,
                  const std::optional<Pick>& pick) {
    if (chosen == Tool::orbit || !session.can_edit()) return false;
    const Space space(session.frame()->snapshot);
    ToolDrag drag{
        .tool = chosen,
        .pane = pane,
        .normal = space.dimensions == 2 ? Vec3{0, 0, 1} : transpose(pane.lens.rotation)[2],
        .pressed_at = pointer};
    const bool adds = chosen == Tool::add_sphere || chosen == Tool::add_obstacle;
    if (adds) {
        drag.start = kept_inside(space, pane.lens.target, 0);
    } else if (pick && pick->kind == Pick::Kind::sphere && chosen != Tool::turn) {
        session.selection.select_sphere(pick->id);
        session.selection.stop_following();
        if (!session.selection.sphere()) return false;
        drag.sphere = *session.selection.sphere();
        drag.start = drag.sphere->position;
    } else if (pick && pick->kind == Pick::Kind::obstacle && chosen != Tool::fling &&
               pick->index < session.scene().obstacles.size()) {
        drag.place = pick->index;
        session.selection.select({"obstacle", drag.place});
        drag.obstacle = obstacle_at(session, drag.place);
        if (chosen == Tool::turn) drag.obstacle = centered(*drag.obstacle);
        drag.start = chosen == Tool::turn ? *drag.obstacle->center : pick->point;
    } else {
        return false;
    }
    drag.now = drag.start;
    drag.start = drag.now = drag.under(pointer);
    if (chosen == Tool::add_sphere) drag.sphere = new_sphere(session, drag.start);
    if (chosen == Tool::add_obstacle) {
        add_obstacle(session, new_obstacle, drag.start);
        chosen = drag.tool = Tool::move;
        if (const auto place = session.selection.index_in("obstacle"))
            drag.obstacle = obstacle_at(session, drag.place = *place);
    }
    drag_ = drag;
    return true;
}

void Tools::turn(Session& session, bool coarse) {
    ToolDrag& drag = *drag_;
    const Vec3 from = drag.start - *drag.obstacle->center;
    const Vec3 to = drag.now - *drag.obstacle->center;
    const double exact = glm::degrees(std::atan2(dot(cross(from, to), drag.normal), dot(from, to)));
    const double grain = coarse ? 15 : 1;
    const double degrees = grain * std::round(exact / grain) + 0.0;
    if (std::exchange(drag.degrees, degrees) == degrees) return;
    // A view along an axis is off it by rounding, and that should not show in the scene file.
    const Vec3 axis = round(drag.normal * 1e9) / 1e9 + 0.0;
    set_obstacle(session, drag.place, turned(*drag.obstacle, axis, degrees));
}

void Tools::drag_to(Session& session, Vec2 pointer, bool coarse) {
    if (!drag_ || !session.can_edit()) return;
    ToolDrag& drag = *drag_;
    drag.has_moved = drag.has_moved || distance(pointer, drag.pressed_at) > click_slack;
    if (!drag.has_moved) return;
    drag.now = drag.under(pointer);
    if (drag.tool == Tool::turn) return turn(session, coarse);
    if (drag.tool != Tool::move) return;
    const Vec3 offset = drag.now - drag.start;
    if (drag.sphere) {
        const Vec3 position = kept_inside(Space(session.frame()->snapshot),
                                          drag.sphere->position + offset, drag.sphere->radius);
        update_sphere(session, {.id = drag.sphere->id, .position = position});
    } else if (drag.obstacle) {
        Obstacle moved = *drag.obstacle;
        moved.center = moved.center.value_or(Vec3{0}) + offset;
        set_obstacle(session, drag.place, moved);
    }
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
            return tr("Drag a sphere or an obstacle. Others make way.");
        case Tool::fling:
            return tr("Drag from a sphere to where it should be in half a second.");
        case Tool::turn:
            return tr("Drag an obstacle round its centre. Shift turns in steps of 15°.");
        case Tool::add_sphere:
            return tr("Click to add a sphere, or drag to throw it in.");
        case Tool::add_obstacle:
            return tr("Click where the obstacle should stand.");
        default:
            return {};
    }
}

void Tools::draw(const Session& session) const {
    if (!drag_ || drag_->tool == Tool::move) return;
    const ToolDrag& drag = *drag_;
    for (const Pane& pane : panes_of(session)) {
        PanePainter painter(pane);
        const Vec3 center = drag.sphere ? drag.sphere->position : *drag.obstacle->center;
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
