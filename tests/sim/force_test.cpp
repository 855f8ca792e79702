#include <nlohmann/json.hpp>

#include "io/summary.hpp"
#include "model/space.hpp"
#include "support/both_solvers.hpp"
#include "support/piles.hpp"

namespace carom::test {
namespace {

double free_volume_of(const std::string& settings) {
    return Simulation(scene_with(settings)).measure().free_volume;
}

TEST(FreeVolume, IsWhatCrossingObstaclesLeaveInsideTheBox) {
    const double ball = 4 * std::numbers::pi / 3;
    const std::vector<std::pair<std::string, double>> cases{
        {"", 1000},
        {"obstacle.center=[10,5,5] obstacle.size=[10,30,30]", 500},
        {"obstacle.center=5 obstacle.size=[3,4,5] obstacle.rotation=[1,2,3,40]", 940},
        {"obstacle.center=[3.3,4.1,5.7] obstacle.size=4.4 obstacle.1.center=[5.5,4.1,5.7] "
         "obstacle.1.size=4.4",
         1000 - 1.5 * 4.4 * 4.4 * 4.4},
        {"obstacle.shape=sphere obstacle.center=0 obstacle.radius=9", 1000 - ball * 729 / 8},
        {"box.periodic=true obstacle.shape=sphere obstacle.center=0 obstacle.radius=4",
         1000 - ball * 64},
        {"obstacle.shape=convex obstacle.points=[[0,0,0],[10,0,0],[0,10,0],[0,0,10]]",
         1000 - 1000.0 / 6},
        {"obstacle.center=[5,4.85,5] obstacle.size=[20,9.7,20]", 30},
        {"physics.dimensions=2 obstacle.shape=sphere obstacle.center=5 obstacle.radius=3",
         100 - 9 * std::numbers::pi},
        {"physics.dimensions=2 obstacle.center=5 obstacle.size=[3,4,1] "
         "obstacle.rotation=[0,0,1,30]",
         88}};
    for (const auto& [settings, expected] : cases)
        EXPECT_NEAR(free_volume_of(settings) / expected, 1, 0.002) << settings;
}

TEST(FreeVolume, FollowsAPistonThatSweepsOverAnObstacle) {
    Simulation simulation(
        scene_with("box.target_size=[4,10,10] box.wall_speed=1 obstacle.center=[8,2,5] "
                   "obstacle.size=[4,4,10]"));
    for (int time = 1; time <= 6; ++time) {
        simulation.advance(1);
        const double expected = 100 * (10 - time) - 40 * std::max(0, 4 - time);
        EXPECT_NEAR(simulation.measure().free_volume / expected, 1, 0.002) << time;
    }
}

using Forces = InEachSolver;

TEST_P(Forces, AnIdealGasInHalfABoxHasTwiceThePressure) {
    const Measurements m =
        measured(scene("box.size=20 fill.count=500 fill.radius=0.05 obstacle.center=[15,10,10] "
                       "obstacle.size=[10,20,20] obstacle.name=block"),
                 0, 150);
    const double ideal = 500.0 / 4000;
    EXPECT_NEAR(defined(m.pressure) / ideal, 1, 0.005);
    EXPECT_NEAR(defined(m.compressibility), 1, 0.005);
    EXPECT_NEAR(defined(m.wall_pressure) / ideal, 1, 0.04);
    EXPECT_NEAR(force_on(m, "block").x / (400 * ideal), 1, 0.1);
    EXPECT_EQ(force_on(m, "x_high"), Vec3{0});
    EXPECT_EQ(m.volume, 8000);
}

TEST_P(Forces, OnAllBoundariesAreTheMomentumThatTheSpheresLost) {
    Simulation simulation(scene(
        "fill.count=100 box.periodic=[false,false,true] physics.friction=0.5 "
        "physics.restitution=0.9 "
        "box.target_size=[9,10,10] obstacle.shape=sphere obstacle.center=4 obstacle.radius=2"));
    simulation.advance(1);
    simulation.reset_measurements();
    const Vec3 before = simulation.measure().momentum;
    simulation.advance(4);
    const Measurements m = simulation.measure();
    Vec3 total{0};
    std::vector<std::string> names;
    for (const auto& [name, force] : m.forces) {
        total += force.value();
        names.push_back(name);
    }
    EXPECT_THAT(names, testing::ElementsAre("x_low", "x_high", "y_low", "y_high", "obstacle_0"));
    EXPECT_TRUE(near(4.0 * total, before - m.momentum, 1e-8));
}

TEST_P(Forces, TheStressOfAFluidIsItsPressure) {
    const Measurements m =
        measured(scene("fill.count=256 box.packing=0.3 box.periodic=true"), 2, 200);
    const Mat3 stress = m.stress.value() / defined(m.pressure);
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_TRUE(near(stress[axis], Mat3{1}[axis], 0.01)) << axis;
    EXPECT_NEAR(stress[0][0] + stress[1][1] + stress[2][2], 3, 1e-9);
    EXPECT_EQ(m.coordination, 0);
}

TEST_P(Forces, TheStressOfTwoBallsOnASlantedLineLiesAlongIt) {
    // They close at 2 from 3 apart along (0.6, 0.8), and swap velocities at time 1.
    const Measurements m =
        measured(scene("box.periodic=true sphere.position=[4,4,5] sphere.velocity=[0.6,0.8,0] "
                       "sphere.1.position=[5.8,6.4,5] sphere.1.velocity=[-0.6,-0.8,0]"),
                 0, 2);
    const double along = (2.0 + 1 * 2.0 / 2) / 1000;  // Σ m v², and offset × impulse / time.
    EXPECT_TRUE(near(m.stress.value()[0], along * Vec3{0.36, 0.48, 0}, 1e-9));
    EXPECT_TRUE(near(m.stress.value()[1], along * Vec3{0.48, 0.64, 0}, 1e-9));
}

TEST_P(Forces, ADriftAlongPeriodicAxesIsNotHeat) {
    const std::string pair =
        "sphere.position=2 sphere.velocity=[4,0,0] sphere.1.position=[2,7,7] "
        "sphere.1.velocity=[2,0,0] ";
    const std::string periodic_pair = pair + "box.periodic=true physics.gravity=";
    for (const std::string gravity : {"[0,0,0]", "[1,-3,0]"}) {
        const Measurements m = measured(scene(periodic_pair + gravity), 0, 1);
        EXPECT_NEAR(defined(m.temperature), 1.0 / 3, 1e-9);
        EXPECT_NEAR(defined(m.mean_temperature), 1.0 / 3, 1e-9);
        EXPECT_NEAR(defined(m.pressure), 2.0 / 3 / 1000, 1e-12);
    }
    EXPECT_NEAR(defined(measured(scene(pair), 0, 1).temperature), 10.0 / 3, 1e-9);
}

TEST_P(Forces, TheMeanTemperatureFollowsADriftThatRoughWallsBrake) {
    Simulation simulation(
        scene("box.periodic=[true,false,false] physics.gravity=[2,-1,0] box.temperature=1 "
              "fill.count=20"));
    double sum = 0;
    for (int sample = 0; sample < 1200; ++sample) {
        simulation.advance(1.0 / 120);
        sum += defined(simulation.measure().temperature);
    }
    EXPECT_NEAR(defined(simulation.measure().mean_temperature) / (sum / 1200), 1, 0.01);
}

INSTANTIATE_TEST_SUITE_P(Solvers, Forces, solver_names);

TEST(ForceNames, ReachTheSummaryAndTheLog) {
    const Scene scene = scene_with(
        "physics.dimensions=2 sphere.position=[2,5,5] sphere.velocity=[3,0,0] obstacle.center=5 "
        "obstacle.size=2 obstacle.name=drum obstacle.drum.size=[2,4,1]");
    const Measurements m = measured(scene, 0, 1);
    const auto json = nlohmann::json::parse(summary_json(m, 0));
    EXPECT_EQ(json["forces"]["drum"], nlohmann::json({6, 0, 0}));
    EXPECT_NEAR(json["stress"][0][0].get<double>(), 9.0 / 92, 2e-4);
    EXPECT_THAT(log_header(scene),
                mentions(",stress_xx,stress_xy,", ",force_y_high_z,force_drum_x,"));
    for (const Measurements& row : {m, measured(scene, 0, 0)})
        EXPECT_EQ(std::ranges::count(log_row(row, 0), ','),
                  std::ranges::count(log_header(scene), ','));
}

TEST(ForceNames, MustTellBoundariesApart) {
    const auto refusal = [](const std::string& name) {
        return start_refusal(
            "obstacle.center=2 obstacle.size=1 obstacle.1.center=7 obstacle.1.size=1 "
            "obstacle.name=" +
            name);
    };
    EXPECT_THAT(refusal("y_low"), mentions("already named"));
    EXPECT_THAT(refusal("obstacle_1"), mentions("already named"));
    EXPECT_THAT(refusal("a,b"), mentions("commas"));
    EXPECT_THAT(refusal("12"), mentions("not a number"));
}

}  // namespace
}  // namespace carom::test
