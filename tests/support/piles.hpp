#pragma once

#include <map>
#include <string_view>

#include "model/rules.hpp"
#include "support/scenes.hpp"

namespace carom::test {

/// The mean force of the spheres on a boundary.
[[nodiscard]] inline Vec3 force_on(const Measurements& measurements, std::string_view name) {
    const auto found = std::ranges::find(measurements.forces, name, &BoundaryForce::name);
    return found == measurements.forces.end() ? Vec3{NAN} : found->force.value_or(Vec3{NAN});
}

/// A scene that goes on from a state, as one that is saved and loaded does.
[[nodiscard]] inline Scene scene_at(const Snapshot& state) {
    Scene scene = Rules::of(state).in(Scene{.time = state.time, .contacts = state.contacts});
    scene.imported =
        Import{.particles = std::make_shared<const std::vector<Particle>>(state.spheres)};
    return scene;
}

/// 800 grains that fall in a tube of 6 by 6.
[[nodiscard]] inline Scene column_scene(int seed, const std::string& more = "") {
    return scene_with(
        "seed=" + std::to_string(seed) +
        " box.size=[7,31.088820866572153,7] box.periodic=[true,false,true] "
        "physics.gravity=[0,-9.81,0] physics.restitution=0.3 physics.friction=0.5 fill.count=800 "
        "fill.radius=[0.475,0.525] fill.temperature=0.1 "
        "fill.region=[[0.5,0,0.5],[6.5,31.088820866572153,6.5]] "
        "obstacle.0.center=[0,15.544410433286076,3.5] obstacle.0.size=[1,33.08882086657215,7] "
        "obstacle.1.center=[3.5,15.544410433286076,0] obstacle.1.size=[7,33.08882086657215,1] " +
        more);
}

/// In weights of a grain of mass 1 on Earth, over the next half unit of time.
[[nodiscard]] inline double floor_load(Simulation& simulation, std::string_view floor = "y_low") {
    simulation.reset_measurements();
    simulation.advance(0.5);
    return -force_on(simulation.measure(), floor).y / 9.81;
}

}  // namespace carom::test
