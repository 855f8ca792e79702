#include "physics/boundaries/boundary.hpp"

// What a boundary answers while a drive moves it.

namespace carom {

Surface Boundary::moving_surface(const Drive& drive, Vec3 point, double elapsed) const {
    const auto surface_with = [&](const Kinematics& then, const auto& pose_then) -> Surface {
        if (is_wall()) {
            const Wall wall = world_.wall(number_);
            const Vec3 way = then.displacement - drive.now().displacement;
            return {wall.gap(point - way, 0, elapsed), wall.normal(),
                    wall.normal() * wall.speed + then.velocity};
        }
        const Obstacles::Pose& pose = pose_then();
        const auto [distance, outward] = world_.obstacles.clearance(copy(), pose, point, hint_);
        const Vec3 arm = world_.obstacles.offset_of(copy(), pose, point) - outward * distance;
        return {distance, -outward, then.velocity_at(arm, outward)};
    };
    if (elapsed == 0) return surface_with(drive.now(), [&] { return present_pose(); });
    const Kinematics then = drive.after(elapsed);
    return surface_with(then, [&] { return pose_at(then); });
}

// In the boundary's own frame the flight is nearly a parabola, under the inertial forces too.
Approach Boundary::moving_approach(const Drive& drive, const geometry::Sphere& sphere,
                                   Vec3 velocity, double elapsed, double limit) const {
    const Kinematics then = drive.after(elapsed);
    velocity -= then.velocity;
    Vec3 pull = world_.gravity - then.acceleration;
    if (is_wall()) {
        const Vec3 way = then.displacement - drive.now().displacement;
        return world_.wall(number_).approach(sphere.center - way, sphere.radius, velocity, pull,
                                             elapsed);
    }
    const Obstacles::Pose pose = pose_at(then);
    const Vec3 spin = drive.turning();
    const Vec3 carried = cross(spin, world_.obstacles.offset_of(copy(), pose, sphere.center));
    velocity -= carried;
    pull -= cross(spin, 2.0 * velocity + carried);
    return world_.obstacles.approach(copy(), pose, sphere, velocity, pull, limit, hint_);
}

Vec3 Boundary::acceleration(Vec3 point) const {
    const Drive* moving = drive();
    if (!moving) return Vec3{0};
    const Kinematics& now = moving->now();
    if (now.spin == Vec3{0}) return now.acceleration;
    return now.acceleration_at(world_.obstacles.offset_of(copy(), present_pose(), point));
}

}  // namespace carom
