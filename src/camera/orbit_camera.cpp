#include "camera/orbit_camera.hpp"

#include <algorithm>
#include <array>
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
    set_split(view.split, view.euler);
    const CameraPose fallback = home();
    usual_ = {view.orientation.value_or(fallback.orientation),
              view.target.value_or(fallback.target), view.distance.value_or(fallback.distance)};
    const std::array orientations{view.orientation, view.matrix_orientation,
                                  view.euler_orientation};
    const std::array targets{view.target, view.matrix_target, view.euler_target};
    for (std::size_t i = 0; i < panes_.size(); ++i) {
        panes_[i].show({orientations.at(i).value_or(usual_.orientation),
                        targets.at(i).value_or(usual_.target), usual_.distance});
    }
    follow(scene);
    if (!view.paused || !view.orientation) go_to_path(0, !view.paused);
}

void OrbitCamera::store(View& view) const {
    const CameraPose first = panes_.front().goal();
    view.orientation = first.orientation;
    view.target = first.target;
    view.distance = first.distance;
    const auto store_pane = [&](std::size_t index, std::optional<Quat>& orientation,
                                std::optional<Vec3>& target) {
        const CameraPose own = index < panes_.size() ? panes_[index].goal() : first;
        const bool turned = angle_between(first.orientation, own.orientation) > 1e-12;
        const bool moved = distance(first.target, own.target) > 1e-12 * first.distance;
        orientation = turned ? std::optional(own.orientation) : std::nullopt;
        target = moved ? std::optional(own.target) : std::nullopt;
    };
    store_pane(1, view.matrix_orientation, view.matrix_target);
    store_pane(euler_pane, view.euler_orientation, view.euler_target);
    view.rotation = arcball().mode();
    view.equalize = arcball().equalized();
    view.projection = projection_;
}

OrbitCamera OrbitCamera::fitted_to(Vec2 viewport) const {
    OrbitCamera copy = *this;
    copy.set_viewport(viewport);
    const double factor = copy.framing_distance() / framing_distance();
    for (PaneCamera& camera : copy.panes_) camera.distance *= factor;
    return copy;
}

Pane OrbitCamera::pane(std::size_t index) const {
    const PaneCamera& camera = panes_[index];
    Pane pane = Pane::column({camera.matrix(), camera.target, camera.distance, projection_}, index,
                             panes_.size(), viewport_);
    pane.gimbals = camera.angles();
    return pane;
}

std::vector<Pane> OrbitCamera::panes(Vec2 corner) const {
    std::vector<Pane> all;
    for (std::size_t i = 0; i < panes_.size(); ++i) all.emplace_back(pane(i)).corner += corner;
    return all;
}

std::size_t OrbitCamera::pane_at(Vec2 pixel) const {
    const auto count = static_cast<double>(panes_.size());
    return static_cast<std::size_t>(std::clamp(pixel.x * count / viewport_.x, 0.0, count - 1));
}

double OrbitCamera::angle_between_panes(std::size_t other) const {
    return angle_between(panes_.front().pose().orientation,
                         panes_[std::min(other, panes_.size() - 1)].pose().orientation);
}

void OrbitCamera::set_viewport(Vec2 viewport) {
    if (std::exchange(viewport_, viewport) != viewport) resized_since_press_ = true;
}

void OrbitCamera::set_split(bool wanted, bool with_euler) {
    const std::size_t count = !wanted ? 1 : with_euler ? 3 : 2;
    if (count == panes_.size()) return;
    release();
    const PaneCamera kept = panes_[leading_];
    const double old_framing = framing_distance();
    if (wanted != split()) panes_.clear();
    panes_.resize(count, kept);
    for (PaneCamera& camera : panes_) {
        camera.distance *= framing_distance() / old_framing;
        camera.last_drag.reset();
    }
    usual_.distance *= framing_distance() / old_framing;
    leading_ = pressed_pane_ = 0;
    if (wanted) {
        panes_[0].arcball.set_mode(RotationMode::quaternion);
        panes_[1].arcball.set_mode(RotationMode::matrix);
        if (with_euler) panes_[euler_pane].mount_in_gimbals();
        set_mode(kept.arcball.mode());
    }
    show_path();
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
        panes_[0].arcball.set_mode(mode);
        panes_[0].last_drag.reset();
    }
}

void OrbitCamera::set_equalized(bool equalized) {
    for (PaneCamera& camera : panes_) {
        if (camera.angles()) continue;
        camera.arcball.set_equalized(equalized);
        camera.last_drag.reset();
    }
    if (!split() || !equalized) return;
    panes_[0].arcball.set_mode(RotationMode::quaternion);
    set_mode(RotationMode::matrix);
    if (arcball().drag()) {
        panes_[1].show(panes_[0].pose());  // A glide would end the drag.
    } else if (!on_path_) {
        panes_[1].glide_to(panes_[0].goal(), glide_seconds);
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

CameraPose OrbitCamera::home() const {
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

void OrbitCamera::follow(const Scene& scene) {
    const View& view = scene.view;
    set_split(view.split, view.euler);
    CameraPath path(scene.keyframes, usual_);
    const bool changed = path != path_ || view.interpolation != interpolation_;
    path_ = std::move(path);
    interpolation_ = view.interpolation;
    if (std::exchange(scene_paused_, view.paused) != view.paused && on_path_)
        go_to_path(path_time_, !view.paused);
    if (!changed) return;
    path_time_ = std::min(path_time_, path_.duration());
    if (path_.empty()) leave_path();
    show_path();
}

void OrbitCamera::refit(const Space& box) {
    if (box.low == box_.low && box.size == box_.size && box.dimensions == box_.dimensions) return;
    const double old_framing = framing_distance();
    const Space old = std::exchange(box_, box);
    const auto refitted = [&](const CameraPose& pose) {
        return CameraPose{pose.orientation, box.low + (pose.target - old.low) / old.size * box.size,
                          pose.distance / old_framing * framing_distance()};
    };
    usual_ = refitted(usual_);
    for (PaneCamera& camera : panes_) {
        const CameraPose goal = refitted(camera.goal());
        camera.stop();
        camera.target = goal.target;
        camera.distance = goal.distance;
    }
    if (box.dimensions != old.dimensions) reset();
    show_path();
}

Vec2 OrbitCamera::pointer_at(Vec2 pixel) const {
    return Arcball::pointer_at(pixel - pane(pressed_pane_).corner, pane_size());
}

void OrbitCamera::grip(Vec2 pixel) {
    resized_since_press_ = false;
    for (PaneCamera& camera : panes_) camera.press(pointer_at(pixel));
}

void OrbitCamera::press(Vec2 pixel) {
    pressed_pane_ = pane_at(pixel);
    leave_path();
    // Panes that are on their way together must not be left apart.
    if (split() && arcball().equalized() && gliding()) advance(glide_seconds);
    grip(pixel);
}

void OrbitCamera::drag_to(Vec2 pixel) {
    if (!arcball().drag()) return;
    // The ball has moved under the pointer, which is no reason to turn.
    if (resized_since_press_) return grip(pixel);
    for (PaneCamera& camera : panes_) camera.drag_to(pointer_at(pixel));
}

void OrbitCamera::release() {
    for (PaneCamera& camera : panes_) camera.arcball.release();
}

Vec3 OrbitCamera::in_target_plane(const PaneCamera& camera, Vec2 pixels) const {
    return transpose(camera.matrix()) * Vec3{pixels.x, -pixels.y, 0} *
           Lens{.distance = camera.distance}.pixel_length(pane_size());
}

void OrbitCamera::pan(Vec2 pixels) {
    leave_path();
    for (PaneCamera& camera : panes_) {
        camera.stop();
        camera.target -= in_target_plane(camera, pixels);
    }
}

void OrbitCamera::shift(Vec3 offset) {
    if (on_path_) return;
    for (PaneCamera& camera : panes_) camera.shift(offset);
}

void OrbitCamera::zoom(double steps, Vec2 pixel) {
    leave_path();
    const double framed = framing_distance();
    const Vec2 aside = pixel - pane(pane_at(pixel)).corner - pane_size() / 2.0;
    for (PaneCamera& camera : panes_) {
        camera.stop();
        const double distance = std::clamp(camera.distance * std::pow(zoom_step, steps),
                                           std::min(camera.distance, framed * 1e-7),
                                           std::max(camera.distance, framed * 50));
        camera.target += in_target_plane(camera, aside) * (1 - distance / camera.distance);
        camera.distance = distance;
    }
}

void OrbitCamera::turn_about_up(double angle) {
    on_path_ = plays_path_ = false;
    for (PaneCamera& camera : panes_) camera.turn_scene(angleAxis(angle, up_));
}

template <class Change>
void OrbitCamera::glide(Change change) {
    leave_path();
    for (PaneCamera& camera : panes_) {
        CameraPose goal = camera.goal();
        change(goal);
        camera.glide_to(goal, glide_seconds);
    }
}

void OrbitCamera::frame_box() {
    glide([&](CameraPose& goal) { goal = {goal.orientation, box_.center(), framing_distance()}; });
}

void OrbitCamera::orbit_around(Vec3 point) {
    glide([&](CameraPose& goal) { goal.target = point; });
}

void OrbitCamera::glide_to(Quat orientation, Vec3 target, double distance) {
    glide([&](CameraPose& goal) { goal = {orientation, target, distance}; });
}

void OrbitCamera::turn_to(Quat orientation) {
    glide([&](CameraPose& goal) { goal.orientation = orientation; });
}

void OrbitCamera::turn_to(const EulerAngles& angles, double seconds) {
    leave_path();
    for (PaneCamera& camera : panes_) {
        CameraPose goal = camera.goal();
        goal.orientation = angles.orientation();
        camera.glide_to(goal, seconds, angles);
        camera.advance(0);
    }
}

void OrbitCamera::look_along(Axis axis, bool opposite) {
    const Vec3 back = unit(static_cast<int>(axis));
    turn_to(looking_from(opposite ? -back : back, up_));
}

void OrbitCamera::reset() {
    glide([&](CameraPose& goal) { goal = home(); });
}

Interpolation OrbitCamera::interpolation(std::size_t pane) const {
    constexpr std::array ways{Interpolation::slerp, Interpolation::matrix, Interpolation::euler};
    return split() ? ways.at(pane) : interpolation_;
}

void OrbitCamera::go_to_path(double time, bool plays) {
    if (path_.empty()) return;
    path_time_ = std::clamp(time, 0.0, path_.duration());
    on_path_ = true;
    plays_path_ = plays && time < path_.duration();
    show_path();
}

void OrbitCamera::show_path() {
    if (!on_path_) return;
    for (std::size_t i = 0; i < panes_.size(); ++i)
        panes_[i].show_sample(path_.at(path_time_, interpolation(i)));
}

void OrbitCamera::leave_path() {
    if (!std::exchange(on_path_, false)) return;
    plays_path_ = false;
    for (PaneCamera& camera : panes_) camera.stop();
}

bool OrbitCamera::gliding() const {
    return std::ranges::any_of(panes_, &PaneCamera::gliding);
}

void OrbitCamera::advance(double seconds) {
    if (plays_path_) go_to_path(path_time_ + seconds, true);
    for (PaneCamera& camera : panes_) camera.advance(seconds);
}

}  // namespace carom
