#pragma once

#include "model/space.hpp"

namespace carom {

/// The root mean square of the speeds that the spheres would have on the floor, so that it holds
/// still while they fall and bounce. Masses have no say in it.
[[nodiscard]] inline double typical_speed(const Snapshot& snapshot) {
    const Space box(snapshot);
    const Vec3 gravity = snapshot.physics.gravity * Vec3(not_(box.periodic));
    const Vec3 floor = box.center() + sign(gravity) * box.size / 2.0;
    double squares = 0;
    for (const Particle& sphere : snapshot.spheres) {
        squares +=
            squared(sphere.velocity) + std::max(0.0, 2 * dot(gravity, floor - sphere.position));
    }
    return std::sqrt(squares / std::max(1.0, static_cast<double>(snapshot.spheres.size())));
}

}  // namespace carom
