#include "model/stretch.hpp"

#include "model/groups.hpp"

namespace carom {

void stretch(Scene& scene, Vec3 factor) {
    const auto move = [&](Vec3& point) {
        point = scene.box.origin + (point - scene.box.origin) * factor;
    };
    scene.box.size *= factor;
    if (scene.box.target_size) *scene.box.target_size *= factor;
    for (Sphere& sphere : scene.spheres) move(sphere.position);
    for (Fill& fill : scene.fills) {
        if (!fill.region) continue;
        move(fill.region->low);
        move(fill.region->high);
    }
    for (Sensor& sensor : scene.sensors) {
        move(sensor.region.low);
        move(sensor.region.high);
    }
    for (Obstacle& obstacle : scene.obstacles) {
        move(obstacle.center.emplace(obstacle.center.value_or(Vec3{0})));
        if (obstacle.size) *obstacle.size *= factor;
        if (obstacle.radius) *obstacle.radius *= factor.x;
        for (Vec3& point : obstacle.points) point *= factor;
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
