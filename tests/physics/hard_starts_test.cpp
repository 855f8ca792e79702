#include "support/line_scene.hpp"

namespace carom::test {
namespace {

using HardStarts = AlongALine;
INSTANTIATE_TEST_SUITE_P(Units, HardStarts, axes_and_units);

TEST_P(HardStarts, SpheresAtOnePointAreMovedApartWithTheirVelocities) {
    for (const std::size_t count : {2, 100}) {
        std::vector<Ball> balls;
        while (balls.size() < count) balls.push_back({5, 0.01 * static_cast<double>(balls.size())});
        const Scene scene = scene_of(balls);
        Simulation simulation(scene);
        const Snapshot start = simulation.snapshot();
        EXPECT_LT(overlap_by_all_pairs(start), 1e-9);
        for (std::size_t i = 0; i < count; ++i)
            EXPECT_EQ(start.spheres[i].velocity, scene.spheres[i].velocity);
        EXPECT_THAT(simulation.notes(), testing::ElementsAre(mentions(
                                            std::to_string(count) + " spheres", "moved apart by")));
        simulation.advance(10 * time_);
        EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-12);
    }
}

TEST_P(HardStarts, ARowFromWallToWallIsReportedAsJammed) {
    std::vector<Ball> row;
    while (row.size() < 10)
        row.push_back({0.5 + static_cast<double>(row.size()), row.empty() ? 1.0 : 0.0});
    EXPECT_THAT(error_from([&] { (void)run(scene_of(row), 1); }), mentions("jammed", "larger box"));
}

TEST_P(HardStarts, ARingAroundAPeriodicBoxIsReportedAsJammed) {
    Scene scene = scene_of({{0.5, 1}, {1.5, 0}, {2.5, 0}}, 3);
    scene.box.periodic[axis_] = true;
    EXPECT_THAT(error_from([&] { (void)run(scene, 1); }), mentions("jammed"));
}

TEST_P(HardStarts, ARowWithAHairOfRoomRuns) {
    // The moving ball carries the impact over a gap of 1e-4, three impacts for each crossing.
    const Measurements end =
        run(scene_of({{0.5, 1}, {1.5, 0}, {2.5, 0}}, 3.0001), 3.00005).measure();
    EXPECT_NEAR(static_cast<double>(end.collisions + end.wall_collisions), 90000, 3);
}

TEST_P(HardStarts, ASphereLyingOnTheFloorIsNamed) {
    EXPECT_THAT(error_from([&] {
                    (void)run(
                        scene_with("physics.solver=exact", scene_of({{5, 0}, {0.5, 0}}, 10, -9.81)),
                        1);
                }),
                mentions("sphere 2 lies on the floor", "lift it"));
}

TEST(HardStart, NoSpheresRunWithUndefinedValuesLeftEmpty) {
    const Measurements m = measured(Scene{}, 1, 5);
    EXPECT_EQ(m.time, 6);
    EXPECT_EQ(m.pressure, 0);
    EXPECT_EQ(m.energy_error, 0);
    EXPECT_FALSE(m.temperature || m.compressibility || m.msd);
}

TEST(HardStart, OneSphereIsAnIdealGas) {
    const Measurements m = measured(scene_with("fill.count=1 fill.temperature=2"), 0, 100);
    EXPECT_NEAR(defined(m.temperature), 2, 1e-12);
    EXPECT_NEAR(defined(m.compressibility), 1, 1e-12);
}

TEST(HardStart, ColdSpheresHaveNoPressureHoweverLongTheyWait) {
    const Measurements m = measured(scene_with("fill.temperature=0"), 1, 1e40);
    EXPECT_EQ(m.pressure, 0);
    EXPECT_EQ(m.wall_pressure, 0);
    EXPECT_EQ(m.temperature, 0);
    EXPECT_EQ(m.energy_error, 0);
    EXPECT_FALSE(m.compressibility);
}

TEST(HardStart, TenSpheresCrossAHugeBox) {
    const Measurements m = measured(scene_with("box.size=1e6 fill.count=10"), 0, 1e8);
    // Each of the 30 velocity components meets a wall once in 1e6 / |v|.
    EXPECT_NEAR(static_cast<double>(m.wall_collisions), 30 * 100 * std::sqrt(2 / std::numbers::pi),
                500);
    EXPECT_NEAR(m.energy_error, 0, 1e-12);
}

TEST(HardStart, APeriodicBoxUnderTwoDiametersIsRefused) {
    EXPECT_THAT(start_refusal("box.size=[9,1.99,9] box.periodic=true fill.count=2"),
                mentions("along y", "two diameters", "at least 2"));
}

TEST(HardStart, AGiantAmongManySmallSpheresIsNeverEntered) {
    const Measurements m = measured(
        scene_with("box.size=120 sphere.position=60 sphere.radius=50 fill.count=20000"), 0, 5);
    EXPECT_LT(m.max_overlap, 1e-9);
    EXPECT_NEAR(m.energy_error, 0, 1e-12);
}

TEST(HardStart, RadiiThatRoundingWouldSwallowAreRefused) {
    EXPECT_THAT(start_refusal("box.origin=1e15 fill.count=2"), mentions("lost in rounding"));
}

TEST(Simulation, RefusesToGoBackOrByNoNumber) {
    Simulation simulation(Scene{});
    for (const double duration : {-1.0, std::nan(""), HUGE_VAL}) {
        EXPECT_THAT(error_from([&] { simulation.advance(duration); }),
                    mentions("give a duration from 0"));
    }
}

}  // namespace
}  // namespace carom::test
