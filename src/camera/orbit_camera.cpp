#include "camera/orbit_camera.hpp"

#include <glm/gtc/quaternion.hpp>
#include <utility>

namespace carom {
namespace {

Vec3 unit(int axis) {
    return Mat3{1}[axis];
}

/// The orientation that puts the eye toward `back`, with `up` as nearly upward as can be.
Quat looking_from(Vec3 back, Vec3 up) {
    if (std::abs(dot(back, up)) > 0.99) up = back.y == 0 ? unit(1) : -unit(2);
    const Vec3 right = normalize(cross(up, back));
    return quat_cast(transpose(Mat3{right, cross(back, right), back}));
}

}  // namespace

Space outer_box(const Snapshot& snapshot) {
    Space box(snapshot);
    if (!snapshot.tilted_box) return box;
    const Vec3 depth{0, 0, box.dimensions == 2 ? box.size.z : 0};
    box.size = depth;
    for (int edge = 0; edge < box.dimensions; ++edge) {
        box.low += min((*snapshot.tilted_box)[edge], 0.0);
        box.size += magnitudes((*snapshot.tilted_box)[edge]);
    }
    return box;
}

Vec3 up_direction(const View& view, Vec3 gravity) {
    if (view.up) return unit(static_cast<int>(*view.up));
    for (const int axis : {1, 2, 0}) {
        if (std::abs(gravity[axis]) == largest_part(gravity))
            return gravity[axis] > 0 ? -unit(axis) : unit(axis);
    }
    return unit(1);
}

OrbitCamera::OrbitCamera(const Scene& scene, const Space& box, Vec2 viewport)
    : box_(box),
      up_(up_direction(scene.view, scene.physics.gravity)),
      viewport_(viewport),
      projection_(scene.view.projection) {
    const View& view = scene.view;
    set_equalized(view.equalize);
    set_mode(view.rotation);
    set_split(view.split);
    const Pose fallback = home();
    for (Side& side : sides_) {
        side.show({view.orientation.value_or(fallback.orientation),
                   view.target.value_or(fallback.target),
                   view.distance.value_or(fallback.distance)});
    }
}

void OrbitCamera::store(View& view) const {
    const Pose last = sides_[leading_].goal();
    view.orientation = last.orientation;
    view.target = last.target;
    view.distance = last.distance;
    view.rotation = arcball().mode();
    view.equalize = arcball().equalized();
    view.projection = projection_;
}

Vec2 OrbitCamera::pane_size() const {
    return {split() ? std::max(1.0, std::floor(viewport_.x / 2)) : viewport_.x, viewport_.y};
}

Pane OrbitCamera::pane(std::size_t index) const {
    const Side& side = sides_[index];
    return {{side.arcball.matrix(), side.target, side.distance, projection_},
            {index == 0 ? 0 : viewport_.x - pane_size().x, 0},
            pane_size()};
}

std::size_t OrbitCamera::pane_at(Vec2 pixel) const {
    return split() && pixel.x >= viewport_.x / 2 ? 1 : 0;
}

double OrbitCamera::angle_between_panes() const {
    const Quat turn =
        sides_.back().arcball.orientation() * conjugate(sides_.front().arcball.orientation());
    return 2 * std::atan2(length(Vec3{turn.x, turn.y, turn.z}), std::abs(turn.w));
}

void OrbitCamera::set_viewport(Vec2 viewport) {
    if (std::exchange(viewport_, viewport) != viewport) resized_since_press_ = true;
}

void OrbitCamera::set_split(bool wanted) {
    if (wanted == split()) return;
    const Side kept = sides_[leading_];
    const double old_framing = framing_distance();
    sides_.assign(wanted ? 2 : 1, kept);
    for (Side& side : sides_) {
        side.distance *= framing_distance() / old_framing;
        side.last_drag.reset();
    }
    leading_ = 0;
    release();
    if (!wanted) return;
    sides_[0].arcball.set_mode(RotationMode::quaternion);
    sides_[1].arcball.set_mode(RotationMode::matrix);
    set_mode(kept.arcball.mode());
}

void OrbitCamera::toggle_projection() {
    const bool flat = projection_ == Projection::orthographic;
    projection_ = flat ? Projection::perspective : Projection::orthographic;
}

void OrbitCamera::toggle_mode() {
    const bool by_matrix = arcball().mode() == RotationMode::matrix;
    set_mode(by_matrix ? RotationMode::quaternion : RotationMode::matrix);
}

void OrbitCamera::set_mode(RotationMode mode) {
    if (split()) {
        leading_ = mode == RotationMode::matrix ? 1 : 0;
    } else if (mode != arcball().mode()) {
        sides_[0].arcball.set_mode(mode);
        sides_[0].last_drag.reset();
    }
}

void OrbitCamera::set_equalized(bool equalized) {
    for (Side& side : sides_) {
        side.arcball.set_equalized(equalized);
        side.last_drag.reset();
    }
    if (!split() || !equalized) return;
    sides_[0].arcball.set_mode(RotationMode::quaternion);
    set_mode(RotationMode::matrix);
    if (arcball().drag()) {
        sides_[1].show(sides_[0].pose());  // A glide would end the drag.
    } else {
        sides_[1].glide_to(sides_[0].goal());
    }
}

double OrbitCamera::framing_distance() const {
    if (box_.dimensions == 2) {
        const Vec2 size = max(pane_size(), 1.0);
        const Vec2 room = size / std::min(size.x, size.y);
        return std::max(box_.size.x / room.x, box_.size.y / room.y) / (2 * Lens::spread * 0.8);
    }
    // The sphere around the box then fits the viewport, so no turn loses a corner.
    return 1.06 * length(box_.size) / 2 * std::hypot(1, 1 / Lens::spread);
}

OrbitCamera::Pose OrbitCamera::home() const {
    if (box_.dimensions == 2)
        return {looking_from(unit(2), up_), box_.center(), framing_distance()};
    const Quat level = looking_from(up_.z == 0 ? unit(2) : -unit(1), up_);
    const Quat three_quarter =
        angleAxis(glm::radians(20.0), unit(0)) * angleAxis(glm::radians(-30.0), unit(1));
    return {three_quarter * level, box_.center(), framing_distance()};
}

void OrbitCamera::set_scene(const Scene& scene, const Space& box) {
    up_ = up_direction(scene.view, scene.physics.gravity);
    box_ = box;
}

void OrbitCamera::refit(const Space& box) {
    if (box.low == box_.low && box.size == box_.size && box.dimensions == box_.dimensions) return;
    const double old_framing = framing_distance();
    const Space old = std::exchange(box_, box);
    for (Side& side : sides_) {
        const Pose goal = side.goal();
        side.glide.reset();
        side.target = box.low + (goal.target - old.low) / old.size * box.size;
        side.distance = goal.distance / old_framing * framing_distance();
    }
    if (box.dimensions != old.dimensions) reset();
}

Vec2 OrbitCamera::pointer_at(Vec2 pixel) const {
    return Arcball::pointer_at(pixel - pane(pressed_pane_).corner, pane_size());
}

void OrbitCamera::grip(Vec2 pixel) {
    resized_since_press_ = false;
    for (Side& side : sides_) {
        side.glide.reset();
        side.arcball.press(pointer_at(pixel));
    }
}

void OrbitCamera::press(Vec2 pixel) {
    pressed_pane_ = pane_at(pixel);
    // Sides that are on their way together must not be left apart.
    if (split() && arcball().equalized() && gliding()) advance(glide_seconds);
    grip(pixel);
}

void OrbitCamera::drag_to(Vec2 pixel) {
    if (!arcball().drag()) return;
    // The ball has moved under the pointer, which is no reason to turn.
    if (resized_since_press_) return grip(pixel);
    for (Side& side : sides_) {
        side.arcball.drag_to(pointer_at(pixel));
        if (side.arcball.drag()) side.last_drag = side.arcball.drag();
    }
}

void OrbitCamera::release() {
    for (Side& side : sides_) side.arcball.release();
}

Vec3 OrbitCamera::in_target_plane(const Side& side, Vec2 pixels) const {
    return transpose(side.arcball.matrix()) * Vec3{pixels.x, -pixels.y, 0} *
           Lens{.distance = side.distance}.pixel_length(pane_size());
}

void OrbitCamera::pan(Vec2 pixels) {
    for (Side& side : sides_) {
        side.glide.reset();
        side.target -= in_target_plane(side, pixels);
    }
}

void OrbitCamera::shift(Vec3 offset) {
    for (Side& side : sides_) {
        side.target += offset;
        if (!side.glide) continue;
        side.glide->from.target += offset;
        side.glide->to.target += offset;
    }
}

void OrbitCamera::zoom(double steps, Vec2 pixel) {
    const double framed = framing_distance();
    const Vec2 aside = pixel - pane(pane_at(pixel)).corner - pane_size() / 2.0;
    for (Side& side : sides_) {
        side.glide.reset();
        const double distance = std::clamp(side.distance * std::pow(zoom_step, steps),
                                           std::min(side.distance, framed * 1e-7),
                                           std::max(side.distance, framed * 50));
        side.target += in_target_plane(side, aside) * (1 - distance / side.distance);
        side.distance = distance;
    }
}

void OrbitCamera::frame_box() {
    for (Side& side : sides_)
        side.glide_to({side.goal().orientation, box_.center(), framing_distance()});
}

void OrbitCamera::orbit_around(Vec3 point) {
    for (Side& side : sides_) side.glide_to({side.goal().orientation, point, side.goal().distance});
}

void OrbitCamera::glide_to(Quat orientation, Vec3 target, double distance) {
    for (Side& side : sides_) side.glide_to({orientation, target, distance});
}

void OrbitCamera::look_along(Axis axis) {
    const Quat orientation = looking_from(unit(static_cast<int>(axis)), up_);
    for (Side& side : sides_)
        side.glide_to({orientation, side.goal().target, side.goal().distance});
}

void OrbitCamera::reset() {
    for (Side& side : sides_) side.glide_to(home());
}

bool OrbitCamera::gliding() const {
    return std::ranges::any_of(sides_, [](const Side& side) { return side.glide.has_value(); });
}

void OrbitCamera::advance(double seconds) {
    for (Side& side : sides_) side.advance(seconds);
}

void OrbitCamera::Side::show(const Pose& pose) {
    arcball.set_orientation(pose.orientation);
    target = pose.target;
    distance = pose.distance;
}

void OrbitCamera::Side::glide_to(const Pose& end) {
    arcball.release();
    last_drag.reset();
    glide = Glide{pose(), end};
}

void OrbitCamera::Side::advance(double seconds) {
    if (!glide) return;
    glide->elapsed += seconds;
    const auto [from, to, elapsed] = *glide;
    if (elapsed >= glide_seconds) {
        glide.reset();
        show(to);
        return;
    }
    const double share = glm::smoothstep(0.0, glide_seconds, elapsed);
    show({slerp(from.orientation, to.orientation, share), mix(from.target, to.target, share),
          from.distance * std::pow(to.distance / from.distance, share)});
}

}  // namespace carom
