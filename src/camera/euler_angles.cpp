#include "camera/euler_angles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace carom {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;
constexpr double catch_of_a_lock = glm::radians(4.0);

double within_a_half_turn(double angle) {
    return std::remainder(angle, 4 * quarter_turn);
}

double latitude_of(double height) {
    return std::asin(std::clamp(height, -1.0, 1.0));
}

}  // namespace

EulerAngles EulerAngles::of(Quat orientation) {
    const Mat3 m = mat3_cast(normalize(orientation));
    const double level = std::hypot(m[2].x, m[2].z);
    if (level < 1e-8) return {std::atan2(-m[0].z, m[0].x), std::copysign(quarter_turn, -m[2].y), 0};
    return {std::atan2(m[2].x, m[2].z), std::atan2(-m[2].y, level), std::atan2(m[0].y, m[1].y)};
}

Quat EulerAngles::orientation() const {
    return angleAxis(yaw, Vec3{0, 1, 0}) * angleAxis(pitch, Vec3{1, 0, 0}) *
           angleAxis(roll, Vec3{0, 0, 1});
}

Mat3 EulerAngles::axles() const {
    return {Vec3{0, 1, 0}, EulerAngles{yaw}.orientation() * Vec3{1, 0, 0},
            orientation() * Vec3{0, 0, 1}};
}

double EulerAngles::angle_from_lock() const {
    return std::abs(std::abs(within_a_half_turn(pitch)) - quarter_turn);
}

EulerAngles EulerAngles::after(const Arcball::Drag& drag) const {
    const Vec3 a = drag.from;
    const Vec3 b = drag.to;
    EulerAngles next = *this;
    if (a.z == 0) {
        next.roll = within_a_half_turn(roll + 2 * std::atan2(cross(a, b).z, dot(a, b)));
        return next;
    }
    next.yaw = within_a_half_turn(yaw + 2 * (latitude_of(b.x) - latitude_of(a.x)));
    next.pitch = within_a_half_turn(pitch - 2 * (latitude_of(b.y) - latitude_of(a.y)));
    // A pitch that was set just short of a lock must not jump at the first touch.
    const bool was_near = !is_locked() && angle_from_lock() < catch_of_a_lock;
    if (!was_near && next.angle_from_lock() < catch_of_a_lock)
        next.pitch = std::copysign(quarter_turn, next.pitch);
    return next;
}

EulerAngles EulerAngles::toward(const EulerAngles& end, double share) const {
    const auto between = [&](double from, double to) {
        return within_a_half_turn(from + share * within_a_half_turn(to - from));
    };
    return {between(yaw, end.yaw), between(pitch, end.pitch), between(roll, end.roll)};
}

}  // namespace carom
