#include "viewer/tools.hpp"

#include <fmt/core.h>

#include "viewer/scene_view.hpp"
#include "viewer/sketch.hpp"
#include "viewer/widgets.hpp"

namespace carom {
namespace {

/// A thrown sphere reaches the arrow's tip in this many seconds of playback.
constexpr double flight_seconds = 0.5;

}  // namespace

Vec3 Tools::Grip::under(Vec2 pointer) const {
    const geometry::Ray ray = pane.ray_through(pointer);
    const double slope = dot(ray.direction, normal);
    // The discs' plane may be seen edge on.
    if (std::abs(slope) < 1e-3) return now;
    Vec3 point = ray.origin + ray.direction * (dot(start - ray.origin, normal) / slope);
    if (normal.z == 1) point.z = start.z;
    return point;
}

Vec3 Tools::Grip::aim(double speed) const {
    return has_moved ? (now - sphere->position) / (flight_seconds * speed) : Vec3{0};
}

bool Tools::press(Session& session, const Pane& pane, Vec2 pointer,
                  const std::optional<Pick>& pick) {
    if (chosen == Tool::orbit || !session.can_edit()) return false;
    const Space space(session.frame()->snapshot);
    Grip grip{.tool = chosen,
              .pane = pane,
              .normal = space.dimensions == 2 ? Vec3{0, 0, 1} : transpose(pane.lens.rotation)[2],
              .pressed_at = pointer};
    const bool adds = chosen == Tool::add_sphere || chosen == Tool::add_obstacle;
    if (adds) {
        grip.start = kept_inside(space, pane.lens.target, 0);
    } else if (pick && pick->kind == Pick::Kind::sphere && chosen != Tool::turn) {
        session.select_sphere(pick->id);
        session.stop_following();
        if (!session.selected_sphere()) return false;
        grip.sphere = *session.selected_sphere();
        grip.start = grip.sphere->position;
    } else if (pick && pick->kind == Pick::Kind::obstacle && chosen != Tool::fling &&
               pick->index < session.scene().obstacles.size()) {
        session.select_nothing();
        session.selected_obstacle = grip.place = pick->index;
        grip.obstacle = obstacle_at(session, grip.place);
        if (chosen == Tool::turn) grip.obstacle = centered(*grip.obstacle);
        grip.start = chosen == Tool::turn ? *grip.obstacle->center : pick->point;
    } else {
        return false;
    }
    grip.now = grip.start;
    grip.start = grip.now = grip.under(pointer);
    if (chosen == Tool::add_sphere) grip.sphere = new_sphere(session, grip.start);
    if (chosen == Tool::add_obstacle) {
        add_obstacle(session, new_obstacle, grip.start);
        chosen = grip.tool = Tool::move;
        if (session.selected_obstacle)
            grip.obstacle = session.scene().obstacles.at(grip.place = *session.selected_obstacle);
    }
    grip_ = grip;
    return true;
}

void Tools::turn(Session& session, bool coarse) {
    Grip& grip = *grip_;
    const Vec3 from = grip.start - *grip.obstacle->center;
    const Vec3 to = grip.now - *grip.obstacle->center;
    const double exact = glm::degrees(std::atan2(dot(cross(from, to), grip.normal), dot(from, to)));
    const double grain = coarse ? 15 : 1;
    const double degrees = grain * std::round(exact / grain) + 0.0;
    if (std::exchange(grip.degrees, degrees) == degrees) return;
    // A view along an axis is off it by rounding, and that should not show in the scene file.
    const Vec3 axis = round(grip.normal * 1e9) / 1e9 + 0.0;
    set_obstacle(session, grip.place, turned(*grip.obstacle, axis, degrees));
}

void Tools::drag_to(Session& session, Vec2 pointer, bool coarse) {
    if (!grip_ || !session.can_edit()) return;
    Grip& grip = *grip_;
    grip.has_moved = grip.has_moved || distance(pointer, grip.pressed_at) > click_slack;
    if (!grip.has_moved) return;
    grip.now = grip.under(pointer);
    if (grip.tool == Tool::turn) return turn(session, coarse);
    if (grip.tool != Tool::move) return;
    const Vec3 offset = grip.now - grip.start;
    if (grip.sphere) {
        const Vec3 position = kept_inside(Space(session.frame()->snapshot),
                                          grip.sphere->position + offset, grip.sphere->radius);
        change_sphere(session, grip.sphere->id,
                      [position](Particle& sphere) { sphere.position = position; });
    } else if (grip.obstacle) {
        Obstacle moved = *grip.obstacle;
        moved.center = moved.center.value_or(Vec3{0}) + offset;
        set_obstacle(session, grip.place, moved);
    }
}

void Tools::release(Session& session) {
    std::optional<Grip> grip = std::exchange(grip_, std::nullopt);
    if (!grip || !grip->sphere) return;
    const Vec3 velocity = grip->aim(session.scene().view.speed);
    if (grip->tool == Tool::add_sphere) {
        grip->sphere->velocity = velocity;
        add_sphere(session, *grip->sphere);
    } else if (grip->tool == Tool::fling && grip->has_moved) {
        change_sphere(session, grip->sphere->id,
                      [velocity](Particle& sphere) { sphere.velocity = velocity; });
    }
}

std::string_view Tools::hint() const {
    switch (chosen) {
        case Tool::move:
            return "Drag a sphere or an obstacle. Others make way.";
        case Tool::fling:
            return "Drag from a sphere to where it should be in half a second.";
        case Tool::turn:
            return "Drag an obstacle round its centre. Shift turns in steps of 15°.";
        case Tool::add_sphere:
            return "Click to add a sphere, or drag to throw it in.";
        case Tool::add_obstacle:
            return "Click where the obstacle should stand.";
        default:
            return {};
    }
}

void Tools::draw(const Session& session) const {
    if (!grip_ || grip_->tool == Tool::move) return;
    const Grip& grip = *grip_;
    for (const Pane& pane : panes_of(session)) {
        Sketch sketch(pane);
        const Vec3 center = grip.sphere ? grip.sphere->position : *grip.obstacle->center;
        if (grip.tool == Tool::add_sphere) sketch.ring(center, grip.sphere->radius, theme::arc);
        if (!grip.has_moved) continue;
        if (grip.tool == Tool::turn) sketch.dashes(center, grip.start, theme::arc, 0.1F);
        sketch.arrow(center, grip.now, theme::arc, 0.16F);
        sketch.label(center, grip.now,
                     grip.sphere
                         ? "speed " + number_text(length(grip.aim(session.scene().view.speed)), 3)
                         : number_text(grip.degrees) + "°",
                     theme::text);
    }
}

}  // namespace carom
