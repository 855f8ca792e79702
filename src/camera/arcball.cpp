#include "carom/arcball.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace carom {
namespace {

Vec3 point_on_ball(Vec2 pointer) {
    const double distance = std::hypot(pointer.x, pointer.y);
    if (!std::isfinite(distance)) return {0, 0, 1};
    if (distance >= 1) return {pointer / distance, 0};
    return {pointer, std::sqrt((1 - distance) * (1 + distance))};
}

/// Rodrigues' formula.
Mat3 rotation_matrix(Vec3 axis, double cosine, double sine) {
    const Mat3 cross_with_axis{0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0};
    return Mat3{cosine} + sine * cross_with_axis + (1 - cosine) * outerProduct(axis, axis);
}

/// Takes out the skew that rounding leaves after many products.
Mat3 orthonormalized(const Mat3& matrix) {
    const Vec3 ex = normalize(matrix[0]);
    const Vec3 ez = normalize(cross(ex, matrix[1]));
    return {ex, cross(ez, ex), ez};
}

}  // namespace

double Arcball::radius_in(Vec2 viewport) {
    return 0.45 * std::max(1.0, std::min(viewport.x, viewport.y));
}

Vec2 Arcball::pointer_at(Vec2 pixel, Vec2 viewport) {
    return (pixel - viewport / 2.0) * Vec2{1, -1} / radius_in(viewport);
}

void Arcball::press(Vec2 pointer) {
    anchor_at(point_on_ball(pointer));
}

void Arcball::anchor_at(Vec3 point) {
    drag_ = Drag{point, point, {0, 0, 1}, 0, 0};
    quaternion_at_press_ = quaternion_;
    matrix_at_press_ = matrix_;
}

void Arcball::reanchor() {
    if (drag_) anchor_at(drag_->to);
}

void Arcball::drag_to(Vec2 pointer) {
    if (!drag_) return;
    Drag& drag = *drag_;
    drag.to = point_on_ball(pointer);
    const Vec3 normal = cross(drag.from, drag.to);
    const double cosine = dot(drag.from, drag.to);
    const double sine = length(normal);
    // Opposite points both lie on the rim, and the way between them is a roll.
    drag.axis = sine > 0 ? normal / sine : Vec3{0, 0, 1};
    drag.arc = std::atan2(sine, cosine);
    drag.angle = mode_ == RotationMode::quaternion || equalized_ ? 2 * drag.arc : drag.arc;

    if (mode_ == RotationMode::quaternion) {
        // A quaternion holds half of its angle, so one made of the arc turns by twice the arc.
        quaternion_ = normalize(Quat{cosine, normal} * quaternion_at_press_);
        return;
    }
    const Mat3 turn =
        equalized_ ? rotation_matrix(drag.axis, cosine * cosine - sine * sine, 2 * sine * cosine)
                   : rotation_matrix(drag.axis, cosine, sine);
    matrix_ = orthonormalized(turn * matrix_at_press_);
}

void Arcball::release() {
    drag_.reset();
}

void Arcball::set_mode(RotationMode mode) {
    if (mode == mode_) return;
    quaternion_ = orientation();
    matrix_ = matrix();
    mode_ = mode;
    reanchor();
}

void Arcball::set_equalized(bool equalized) {
    if (equalized) set_mode(RotationMode::matrix);
    if (equalized != equalized_) reanchor();
    equalized_ = equalized;
}

void Arcball::set_orientation(Quat orientation) {
    quaternion_ = normalize(orientation);
    matrix_ = mat3_cast(quaternion_);
    reanchor();
}

Quat Arcball::orientation() const {
    return mode_ == RotationMode::quaternion ? quaternion_ : normalize(quat_cast(matrix_));
}

Mat3 Arcball::matrix() const {
    return mode_ == RotationMode::matrix ? matrix_ : mat3_cast(quaternion_);
}

}  // namespace carom
