#include "camera/pane_camera.hpp"

namespace carom {

void PaneCamera::mount_in_gimbals() {
    angles_ = EulerAngles::of(pose().orientation);
}

CameraPose PaneCamera::pose() const {
    return {angles_ ? angles_->orientation() : arcball.orientation(), target, distance};
}

Mat3 PaneCamera::matrix() const {
    return mixed_matrix_.value_or(angles_ ? mat3_cast(angles_->orientation()) : arcball.matrix());
}

void PaneCamera::show(const CameraPose& pose, const std::optional<EulerAngles>& angles) {
    if (!angles_) {
        arcball.set_orientation(pose.orientation);
    } else if (angles) {
        angles_ = angles;
    } else if (angle_between(angles_->orientation(), pose.orientation) > 1e-12) {
        // Many angles give one orientation, so gimbals that have it already are left alone.
        angles_ = EulerAngles::of(pose.orientation);
    }
    target = pose.target;
    distance = pose.distance;
    mixed_matrix_.reset();
}

void PaneCamera::show_sample(const CameraPath::Sample& sample) {
    arcball.release();
    last_drag.reset();
    glide_.reset();
    show(sample.pose, sample.angles);
    mixed_matrix_ = sample.mixed_matrix;
}

void PaneCamera::glide_to(const CameraPose& end, double seconds,
                          const std::optional<EulerAngles>& angles) {
    arcball.release();
    last_drag.reset();
    glide_ = Glide{pose(), end, seconds, angles_, angles};
}

void PaneCamera::stop() {
    glide_.reset();
    mixed_matrix_.reset();
}

void PaneCamera::advance(double seconds) {
    if (!glide_) return;
    glide_->elapsed += seconds;
    const Glide glide = *glide_;
    if (glide.elapsed >= glide.seconds) {
        glide_.reset();
        return show(glide.to, glide.to_angles);
    }
    const double share = glm::smoothstep(0.0, glide.seconds, glide.elapsed);
    std::optional<EulerAngles> angles;
    if (glide.from_angles && glide.to_angles)
        angles = glide.from_angles->toward(*glide.to_angles, share);
    show(glide.from.toward(glide.to, share), angles);
}

void PaneCamera::shift(Vec3 offset) {
    target += offset;
    if (!glide_) return;
    glide_->from.target += offset;
    glide_->to.target += offset;
}

void PaneCamera::turn_scene(Quat turn) {
    const std::optional<Mat3> mixed = mixed_matrix_;
    show({pose().orientation * turn, target, distance});
    if (mixed) mixed_matrix_ = *mixed * mat3_cast(turn);
}

void PaneCamera::press(Vec2 pointer) {
    stop();
    arcball.press(pointer);
    angles_at_press_ = angles_.value_or(EulerAngles{});
}

void PaneCamera::drag_to(Vec2 pointer) {
    arcball.drag_to(pointer);
    const std::optional<Arcball::Drag>& drag = arcball.drag();
    if (!drag) return;
    last_drag = drag;
    if (angles_) angles_ = angles_at_press_.after(*drag);
}

}  // namespace carom
