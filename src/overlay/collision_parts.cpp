#include "overlay/collision_parts.hpp"

namespace carom {

VelocityParts parts_of(Vec3 velocity, Vec3 normal) {
    const double along = dot(velocity, normal);
    return {along, velocity - along * normal};
}

Vec3 contact_of(const Collision& collision) {
    const Particle& first = collision.before.front();
    return first.position + collision.normal * first.radius;
}

double top_speed_of(const Collision& collision) {
    double top = 0;
    for (const auto* spheres : {&collision.before, &collision.after}) {
        for (const Particle& sphere : *spheres) top = std::max(top, length(sphere.velocity));
    }
    return top;
}

Vec3 relative_velocity(const std::vector<Particle>& spheres) {
    return spheres.front().velocity - (spheres.size() > 1 ? spheres.back().velocity : Vec3{0});
}

Vec3 in_collision_axes(Vec3 velocity, const Collision& collision) {
    const Vec3 normal = collision.normal;
    // Without sliding, any motion that there is gives the tangent.
    for (const Vec3 motion : {relative_velocity(collision.before), collision.before[0].velocity,
                              collision.after[0].velocity}) {
        const Vec3 side = cross(normal, motion);
        if (length(side) <= 1e-12 * top_speed_of(collision)) continue;
        const Vec3 across = normalize(side);
        return velocity * Mat3{normal, cross(across, normal), across};
    }
    return {dot(velocity, normal), 0, 0};
}

}  // namespace carom
