#pragma once

#include "model/space.hpp"
#include "support/scenes.hpp"

namespace carom::test {

/// Adds spheres, turned boxes, thin plates and hulls that cross each other and the box's sides.
inline void add_random_obstacles(Scene& scene, int count) {
    Random random(scene.seed, Random::places, 777);
    const double side = Space(scene).narrowest_side();
    for (int i = 0; i < count; ++i) {
        Obstacle obstacle{.shape = static_cast<ObstacleShape>(i % 3)};
        obstacle.center =
            scene.box.origin +
            scene.box.size * Vec3{random.uniform(), random.uniform(), random.uniform()};
        obstacle.rotation = {i % 2 == 0 ? Vec3{0, 0, 1} : random.direction(3),
                             random.uniform(0, 360)};
        if (obstacle.shape == ObstacleShape::sphere)
            obstacle.radius = side * random.uniform(0.01, 0.12);
        if (obstacle.shape == ObstacleShape::box)
            obstacle.size = side * Vec3{0.3, i % 2 == 0 ? 1e-9 : 0.1, 0.2};
        while (obstacle.shape == ObstacleShape::convex && obstacle.points.size() < 8) {
            obstacle.points.push_back(random.normal_vector(3) * (0.07 * side));
        }
        scene.obstacles.push_back(obstacle);
    }
}

}  // namespace carom::test
