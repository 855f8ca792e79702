#include "model/stretch.hpp"

#include <glm/gtc/quaternion.hpp>

#include "model/groups.hpp"
#include "model/motion.hpp"

namespace carom {
namespace {

/// The factors along the own axes of a turned obstacle. It cannot be sheared, so each of its axes
/// takes the factor of the box's axis that is nearest to it.
Vec3 own_factors(const Turn& rotation, Vec3 factor) {
    const auto axes = glm::mat3_cast(quaternion_of(rotation));
    Vec3 own{1};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 parts = abs(axes[axis]);
        int nearest = 0;
        for (int other = 1; other < 3; ++other) {
            if (parts[other] > parts[nearest]) nearest = other;
        }
        own[axis] = factor[nearest];
    }
    return own;
}

}  // namespace

void stretch(Scene& scene, Vec3 factor) {
    const auto move = [&](Vec3& point) {
        point = scene.box.origin + (point - scene.box.origin) * factor;
    };
    scene.box.size *= factor;
    if (scene.box.target_size) *scene.box.target_size *= factor;
    for (Sphere& sphere : scene.spheres) move(sphere.position);
    const auto move_region = [&](Region& region) {
        move(region.low);
        move(region.high);
    };
    for (Fill& fill : scene.fills) {
        if (fill.region) move_region(*fill.region);
    }
    for (Sensor& sensor : scene.sensors) move_region(sensor.region);
    for (Inlet& inlet : scene.inlets) move_region(inlet.region);
    for (Outlet& outlet : scene.outlets) move_region(outlet.region);
    for (Obstacle& obstacle : scene.obstacles) {
        move(obstacle.center.emplace(obstacle.center.value_or(Vec3{0})));
        const Vec3 own = own_factors(obstacle.rotation, factor);
        if (obstacle.size) *obstacle.size *= own;
        if (obstacle.radius) *obstacle.radius *= factor.x;
        if (obstacle.high_radius) *obstacle.high_radius *= factor.x;
        if (obstacle.length) *obstacle.length *= own.y;
        if (obstacle.shape == ObstacleShape::mesh) obstacle.scale *= factor.x;
        for (Vec3& point : obstacle.points) point *= own;
    }
    if (scene.imported) {
        const auto original = imported_particles(scene);
        std::vector<Particle> moved(original.begin(), original.end());
        for (Particle& particle : moved) move(particle.position);
        scene.imported->particles = std::make_shared<std::vector<Particle>>(std::move(moved));
    }
}

void stretch(Scene& scene, double factor) {
    stretch(scene, Vec3{factor, factor, scene.physics.dimensions == 3 ? factor : 1});
}

}  // namespace carom
