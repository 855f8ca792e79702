#pragma once

#include "support/scenes.hpp"

namespace carom::test {

/// An experiment along one line, which must come out the same along any axis and in any units.
class AlongALine : public testing::TestWithParam<std::tuple<int, double, double>> {
protected:
    /// In the units of a box of side 10.
    struct Ball {
        double x;
        double v;
        double mass = 1;
        double radius = 0.5;
    };

    [[nodiscard]] Scene scene_of(const std::vector<Ball>& balls, double box_length = 10,
                                 double gravity = 0) const {
        Scene scene;
        scene.box.size = Vec3{10 * length_};
        scene.box.size[axis_] = box_length * length_;
        scene.physics.gravity[axis_] = gravity * length_ / (time_ * time_);
        for (const Ball& ball : balls) {
            Sphere sphere{
                .position = Vec3{5 * length_}, .radius = ball.radius * length_, .mass = ball.mass};
            sphere.position[axis_] = ball.x * length_;
            sphere.velocity[axis_] = ball.v * length_ / time_;
            scene.spheres.push_back(sphere);
        }
        return scene;
    }

    [[nodiscard]] Simulation run(const Scene& scene, double duration) const {
        Simulation simulation(scene);
        simulation.advance(duration * time_);
        return simulation;
    }

    [[nodiscard]] double x(const Simulation& simulation, std::size_t index) const {
        return simulation.snapshot().spheres.at(index).position[axis_] / length_;
    }
    [[nodiscard]] double v(const Simulation& simulation, std::size_t index) const {
        return simulation.snapshot().spheres.at(index).velocity[axis_] * time_ / length_;
    }

    int axis_ = std::get<0>(GetParam());
    double length_ = std::get<1>(GetParam());
    double time_ = std::get<2>(GetParam());
};

inline const auto axes_and_units =
    testing::Values(std::tuple{0, 1.0, 1.0}, std::tuple{1, 1e-4, 3e-3}, std::tuple{2, 2e7, 7e2});

}  // namespace carom::test
