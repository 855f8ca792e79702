#include <fmt/format.h>

#include "base/archive.hpp"
#include "physics/stepped/state.hpp"
#include "support/both_solvers.hpp"

namespace carom::test {
namespace {

class Stepped : public AlongALine {
protected:
    [[nodiscard]] Scene stepped(const std::vector<Ball>& balls, const std::string& more = "",
                                double gravity = 0, double length = 10) const {
        return scene_with("physics.solver=stepped " + more, scene_of(balls, length, gravity));
    }

    /// A ball on the floor that moves along the next axis, which is periodic.
    [[nodiscard]] Scene on_floor(const std::string& more, double speed, double rim) const {
        Scene scene = stepped({{0.5, 0}}, more, -9.81);
        scene.box.periodic[along_] = true;
        scene.spheres[0].velocity[along_] = speed * length_ / time_;
        scene.spheres[0].spin[(axis_ + 2) % 3] = rim / 0.5 / time_;
        return scene;
    }
    [[nodiscard]] double speed_along(const Simulation& simulation) const {
        return simulation.snapshot().spheres[0].velocity[along_] * time_ / length_;
    }

    int along_ = (axis_ + 1) % 3;
};
INSTANTIATE_TEST_SUITE_P(Units, Stepped, axes_and_units);

TEST_P(Stepped, EqualMassesSwapVelocitiesAtTheTrueTime) {
    const Simulation end = run(stepped({{3, 1}, {7, -1}}), 2);
    EXPECT_NEAR(v(end, 0), -1, 1e-9);
    EXPECT_NEAR(x(end, 1), 4 + end.time() / time_, 1e-9);
}

TEST_P(Stepped, AFastBallStaysInsideAtItsSpeed) {
    const Simulation end = run(stepped({{5, 1000, 1, 0.11}}), 1);
    EXPECT_NEAR(x(end, 0), 5, 4.89);
    EXPECT_NEAR(std::abs(v(end, 0)), 1000, 1e-6);
    EXPECT_EQ(end.measure().wall_collisions, 102);
}

TEST_P(Stepped, ASmallFastPairDoesNotPassEvenWithinOneStep) {
    Scene scene = stepped({{1, 500, 1, 0.01}, {5, 0, 1, 0.01}});
    scene.physics.step = 0.01 * time_;
    const Simulation end = run(scene, 0.01);
    EXPECT_NEAR(x(end, 0), 4.98, 1e-6);
    EXPECT_NEAR(x(end, 1), 6.02, 1e-6);
}

TEST_P(Stepped, ASlowBallStillBounces) {
    const Simulation end = run(stepped({{9.49, 0.001}}), 20);
    EXPECT_NEAR(x(end, 0), 9.51 - 0.001 * end.time() / time_, 1e-9);
    EXPECT_NEAR(v(end, 0), -0.001, 1e-9);
}

TEST_P(Stepped, AnElasticBallKeepsItsHeightOverFiftyBounces) {
    const Simulation end = run(stepped({{5.5, 0}}, "", -9.81), 100 * std::sqrt(10 / 9.81));
    EXPECT_EQ(end.measure().wall_collisions, 50);
    EXPECT_NEAR(x(end, 0), 5.5, 0.005);
}

TEST_P(Stepped, ASlowImpactDoesNotBounceBelowTheRestSpeed) {
    Scene scene = stepped({{8, 1}}, "physics.restitution=0.9");
    scene.physics.rest_speed = 1.1 * length_ / time_;
    EXPECT_NEAR(v(run(scene, 2), 0), 0, 1e-9);
    scene.physics.rest_speed = 0.9 * length_ / time_;
    EXPECT_NEAR(v(run(scene, 2), 0), -0.9, 1e-9);
}

TEST_P(Stepped, ASlidingBallStartsToRollAtFiveSevenths) {
    const Scene scene = on_floor("physics.friction=0.5", 7, 0);
    const Simulation sliding = run(scene, 0.3);
    EXPECT_NEAR(speed_along(sliding), 7 - 0.5 * 9.81 * sliding.time() / time_, 0.007);
    for (const double time : {0.43, 5.0}) {
        const Simulation rolling = run(scene, time);
        EXPECT_NEAR(speed_along(rolling), 5, 0.007);
        EXPECT_NEAR(length(rolling.snapshot().spheres[0].spin) * 0.5 * time_, 5, 0.007);
        EXPECT_NEAR(rolling.measure().dissipated_energy / std::pow(length_ / time_, 2), 7, 0.02);
    }
}

TEST_P(Stepped, RollingFrictionBrakesAtFiveSeventhsOfItsShareOfGravityAndThenHolds) {
    const Scene scene = on_floor("physics.friction=0.5 physics.rolling_friction=0.05", 2, 2);
    const Simulation braking = run(scene, 3);
    EXPECT_NEAR(speed_along(braking), 2 - 5.0 / 7 * 0.05 * 9.81 * braking.time() / time_, 0.005);
    EXPECT_NEAR(speed_along(run(scene, 8)), 0, 1e-6);
    EXPECT_NEAR(run(scene, 8).measure().energy_error, 0, 1e-3);
}

TEST_P(Stepped, AColumnOfTwentyComesToRestAndNeverGainsEnergy) {
    std::vector<Ball> column;
    while (column.size() < 20) column.push_back({1 + 1.3 * static_cast<double>(column.size()), 0});
    Simulation simulation(
        stepped(column, "physics.restitution=0.3 physics.sleep=false", -9.81, 30));
    const double start = simulation.measure().potential_energy;
    double least = start;
    for (int look = 0; look < 400; ++look) {
        simulation.advance(0.05 * time_);
        const Measurements now = simulation.measure();
        least = std::min(least, now.kinetic_energy + now.potential_energy);
        ASSERT_LT(now.kinetic_energy + now.potential_energy - least, 1e-3 * start);
        ASSERT_NEAR(now.energy_error, 0, 1e-3);
        ASSERT_LT(now.max_overlap, 0.05);
    }
    EXPECT_LT(mean_speed(simulation.snapshot()) * time_ / length_, 1e-3);
    EXPECT_NEAR(x(simulation, 19), 19.5, 0.1);
}

TEST_P(Stepped, AHeavyBallRestsOnALightOne) {
    const Simulation end =
        run(stepped({{0.5, 0}, {1.6, 0, 1000}}, "physics.restitution=0.3", -9.81), 10);
    EXPECT_LT(end.measure().max_overlap, 0.01);
    EXPECT_NEAR(v(end, 1), 0, 1e-3);
}

TEST_P(Stepped, ARowOfDeadBallsMovesOnAsOne) {
    for (const std::size_t count : {3, 12}) {
        std::vector<Ball> row{{10, 1}};
        while (row.size() < count) row.push_back({row.back().x + 1.5, 0});
        const Simulation end = run(scene_with("physics.restitution=0", scene_of(row, 100)), 50);
        for (std::size_t i = 0; i < count; ++i)
            EXPECT_NEAR(v(end, i) * static_cast<double>(count), 1, 1e-3) << i << " of " << count;
    }
}

TEST_P(Stepped, BallsOnTheFloorBounceByTheirRestitutionHoweverSlowly) {
    for (const auto& [restitution, speed] : {std::pair{1.0, 0.05}, {1.0, 0.002}, {0.6, 0.02}}) {
        Scene scene = on_floor(fmt::format("physics.restitution={}", restitution), speed, 0);
        scene.spheres.push_back({.position = scene.spheres[0].position, .radius = length_ / 2});
        scene.spheres[1].position[along_] += (1 + speed) * length_;
        const Simulation end = run(scene, 3);
        EXPECT_NEAR(speed_along(end) / speed, (1 - restitution) / 2, 1e-6);
        EXPECT_NEAR(v(end, 1), 0, 1e-9);
    }
}

TEST_P(Stepped, AHeavyBallCountsPiOnALightOneThatLiesOnTheFloor) {
    for (const auto& [mass, impacts] : {std::pair{1e4, 314}, {1e8, 31'415}}) {
        Scene scene = stepped({{0.5, 0}, {0.5, 0, mass}}, "", -9.81);
        scene.box.size[along_] = 40 * length_;
        scene.spheres[0].position[along_] = 2 * length_;
        scene.spheres[1].velocity[along_] = -length_ / time_;
        const Measurements end = run(scene, 35).measure();
        EXPECT_EQ(end.collisions + end.wall_collisions, impacts);
        EXPECT_EQ(end.dissipated_energy, 0);
    }
}

TEST(SteppedSolver, ReachesTheTimeThatIsAskedForInASlowScene) {
    Simulation simulation(
        scene_with("physics.solver=stepped sphere.0.position=5 sphere.0.velocity=[0.001,0,0] "
                   "sphere.1.position=[6.002,5,5] sphere.1.velocity=[-0.001,0,0]"));
    simulation.advance(3);
    EXPECT_DOUBLE_EQ(simulation.time(), 3);
    EXPECT_EQ(simulation.measure().collisions, 1);
    simulation.advance(1e5);
    EXPECT_NEAR(simulation.time(), 1e5, 100);
}

TEST(SteppedGas, KeepsItsEnergyForAMinuteAndHasThePublishedPressure) {
    const Measurements m = measured(
        scene_with("physics.solver=stepped box.periodic=true box.packing=0.3 fill.count=500"), 3,
        60);
    EXPECT_NEAR(defined(m.temperature), 1, 1e-3);
    EXPECT_NEAR(defined(m.compressibility), 3.9840, 0.02 * 3.9840);
    const Measurements discs =
        measured(scene_with("physics.solver=stepped physics.dimensions=2 box.periodic=true "
                            "box.packing=0.3 fill.count=500"),
                 5, 60);
    EXPECT_NEAR(defined(discs.compressibility), 2.064, 0.02 * 2.064);
}

TEST(SteppedGas, KeepsItsEnergyForAMinuteUnderGravity) {
    const Measurements m = measured(
        scene_with(
            "physics.solver=stepped physics.gravity=[0,-9.81,0] box.size=[6,30,6] fill.count=200"),
        0, 60);
    EXPECT_LT(std::abs(m.dissipated_energy), 1e-3 * (m.kinetic_energy + m.potential_energy));
    EXPECT_NEAR(m.energy_error, 0, 1e-3);
}

TEST(SteppedSolver, RoundsToWholeStepsAndMakesUpTheDifference) {
    Simulation simulation(scene_with("physics.solver=stepped physics.step=0.25 fill.count=5"));
    simulation.advance(0.1);
    EXPECT_EQ(simulation.time(), 0);
    for (int call = 1; call < 7; ++call) simulation.advance(0.1);
    EXPECT_EQ(simulation.time(), 0.75);
}

TEST(SteppedSolver, LosesNoSphereAndGainsNoEnergyInRandomScenes) {
    for (int seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, Random::radii);
        Scene scene = scene_with(fmt::format("physics.solver=stepped physics.restitution={} "
                                             "physics.friction={} physics.rolling_friction={}",
                                             random.uniform(), random.uniform(), seed % 2 * 0.1),
                                 random_scene(seed, 80));
        scene.physics.gravity *= 5;
        Simulation simulation(scene);
        const double crossing = crossing_time(simulation.snapshot());
        for (int look = 0; look < 20; ++look) {
            simulation.advance(crossing / 2);
            ASSERT_LT(overlap_by_all_pairs(simulation.snapshot()), 0.05);
            ASSERT_NEAR(simulation.measure().energy_error, 0, 1e-3);
        }
    }
}

TEST(SavedSteppedSolver, IsRefusedWithAGhostButNoSphere) {
    stepped::State state{};
    state.boundaries.clear(state.world);
    state.sleeping.boundaries.clear(state.world);
    EXPECT_EQ(stepped::state_in(bytes_of(state), state.world, {}).assembly.size(), 0U);
    state.assembly.ghosts.emplace_back();
    EXPECT_THROW(std::ignore = stepped::state_in(bytes_of(state), state.world, {}), BadData);
}

}  // namespace
}  // namespace carom::test
