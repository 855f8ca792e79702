#include <fmt/format.h>

#include "carom/io.hpp"
#include "model/listing.hpp"
#include "support/scenes.hpp"

// Scenes at the edge of what impacts can describe. Each has its right end: a result, a stall or a
// stop that says why.

namespace carom::test {
namespace {

TEST(ExactLimits, APistonStallsOnTrappedSpheresWhateverItsWallsTemperature) {
    for (const std::string walls : {"", "box.temperature=1", "box.temperature=1e-4"}) {
        for (const std::string others : {"", "fill.count=100 fill.region=[[0,0,0],[10,4,10]]"}) {
            SCOPED_TRACE(fmt::format("{} {}", walls, others));
            Simulation simulation(scene_with(
                fmt::format("box.target_size=[10,5,10] box.wall_speed=0.5 obstacle.center=5 "
                            "obstacle.size=[10,2,10] sphere.position=[5,8,5] {} {}",
                            walls, others)));
            simulation.advance(10);
            EXPECT_THAT(simulation.notes(), testing::ElementsAre(mentions("stalled")));
            // The plate's top is at 6, and the sphere needs 1 more.
            EXPECT_THAT(simulation.snapshot().box.size.y,
                        testing::AllOf(testing::Gt(7), testing::Lt(7.1)));
            EXPECT_LT(simulation.measure().max_overlap, 1e-9);
            EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-9);
        }
    }
}

TEST(ExactLimits, AThermalPistonStallsOnARowOfSpheres) {
    Simulation simulation(
        scene_with("box.size=[10,1.0001,1.0001] box.target_size=[1,1.0001,1.0001] "
                   "box.wall_speed=20 box.temperature=1e-4 "
                   "sphere.position=[2,0.50005,0.50005] sphere.1.position=[4,0.50005,0.50005] "
                   "sphere.2.position=[6,0.50005,0.50005]"));
    simulation.advance(1);
    EXPECT_THAT(simulation.notes(), testing::ElementsAre(mentions("stalled")));
    EXPECT_NEAR(simulation.snapshot().box.size.x, 3, 0.1);
    EXPECT_LT(simulation.measure().max_overlap, 1e-9);
}

TEST(ExactLimits, APistonPacksInelasticSpheresUntilTheyJam) {
    Simulation simulation(
        scene_with("box.size=11 box.target_size=7 box.wall_speed=0.05 physics.restitution=0.5 "
                   "fill.count=500 fill.radius=[0.45,0.55]"));
    simulation.advance(66);
    EXPECT_THAT(simulation.notes(), testing::ElementsAre(mentions("stalled")));
    EXPECT_GT(simulation.measure().packing, 0.57);
    EXPECT_LT(simulation.measure().max_overlap, 1e-9);
}

TEST(ExactLimits, AHeavyBallThatALightOneDrumsOnIsNotJammed) {
    const Measurements m = measured(scene_with("sphere.0.mass=1e10", load_scene("pi")), 0, 15);
    EXPECT_EQ(m.collisions + m.wall_collisions, 314'159);
}

TEST(ExactLimits, SpheresThatHopOnTheFloorStopTheRunAndTheirStateOpens) {
    Scene scene = scene_with(
        "physics.solver=exact physics.gravity=[0,-9.81,0] physics.restitution=0.5 fill.count=20 "
        "fill.radius=0.005");
    Simulation simulation(scene);
    EXPECT_THAT(error_from([&] { simulation.advance(10); }), mentions("stepped solver"));
    scene.fills.clear();
    scene.time = simulation.time();
    scene.spheres = listed_spheres(simulation.snapshot());
    EXPECT_LT(measured(scene, 0, 0.01).max_overlap, 1e-9);
}

}  // namespace
}  // namespace carom::test
