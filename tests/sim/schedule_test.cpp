#include "carom/io.hpp"
#include "model/space.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

// Gates, and the wall that holds a pressure.

namespace carom::test {
namespace {

struct MeanVolume {
    double volume = 0;
    double wall_force = 0;
    Measurements last;

    MeanVolume(const Scene& scene, double warmup, double duration) {
        Simulation simulation(scene, 1);
        simulation.advance(warmup);
        simulation.reset_measurements();
        constexpr int looks = 100;
        for (int look = 0; look < looks; ++look) {
            simulation.advance(duration / looks);
            volume += Space(simulation.snapshot()).volume() / looks;
        }
        last = simulation.measure();
        wall_force = last.forces.at(1).force.value_or(Vec3{0}).x;
        EXPECT_THAT(simulation.notes(), testing::IsEmpty());
    }
};

TEST(PressureWall, GivesAnIdealGasItsVolumeFromEitherSide) {
    const std::string gas =
        "fill.count=1000 fill.radius=0.01 fill.temperature=2 box.temperature=2 box.pressure=0.5 ";
    for (const char* start : {"box.size=[6,20,20]", "box.size=[30,16,16] box.wall_speed=5"}) {
        SCOPED_TRACE(start);
        const MeanVolume mean(scene_with(gas + start), 100, 150);
        EXPECT_NEAR(mean.volume, 4000, 120);
        EXPECT_NEAR(defined(mean.last.wall_pressure), 0.5, 0.015);
        EXPECT_NEAR(mean.last.energy_error, 0, 1e-3);
    }
}

TEST(PressureWall, IsHeldByTheSteppedSolverToo) {
    const MeanVolume mean(
        scene_with("box.size=[8,10,10] fill.count=100 fill.radius=0.1 box.temperature=1 "
                   "box.pressure=0.1 box.wall_speed=1 physics.solver=stepped physics.step=0.1"),
        100, 2000);
    // Their centres stay a radius from each wall.
    EXPECT_NEAR(mean.volume, 1020, 40);
    EXPECT_NEAR(mean.last.energy_error, 0, 1e-3);
}

TEST(PressureWall, WorksInAPlaneAndAtAnyScale) {
    const MeanVolume mean(
        scene_with("physics.dimensions=2 box.size=[2e-3,1e-3,1] fill.count=300 fill.radius=1e-8 "
                   "fill.mass=1e-6 fill.temperature=1e-4 box.temperature=1e-4 box.pressure=1e4 "
                   "box.wall_speed=2"),
        0.01, 0.04);
    EXPECT_NEAR(mean.volume, 300 * 1e-4 / 1e4, 0.03 * 3e-6);
}

TEST(PressureWall, DoesNotHeatAGasBetweenPlainWalls) {
    // At a constant pressure, the enthalpy 5/2 N T stays.
    const MeanVolume mean(
        scene_with("box.size=[10,10,10] fill.count=500 fill.radius=0.05 box.pressure=0.5"), 400,
        100);
    EXPECT_NEAR(defined(mean.last.mean_temperature), 1, 0.04);
}

TEST(PressureWall, CountsOnlyTheAreaThatObstaclesLeaveOpen) {
    const MeanVolume mean(
        scene_with(
            "box.size=[20,10,10] fill.count=500 fill.radius=0.01 box.temperature=1 box.pressure=1 "
            "box.wall_speed=0.5 obstacle.center=[50,2,5] obstacle.size=[200,6,20]"),
        100, 200);
    EXPECT_NEAR(mean.volume / 2, 500, 15);
    EXPECT_NEAR(mean.last.free_volume, mean.last.volume / 2, 2);
}

TEST(PressureWall, HoldsGrainsWithoutCrushingThem) {
    const MeanVolume mean(
        scene_with(
            "box.size=[8,5,5] fill.count=150 fill.radius=[0.4,0.5] fill.temperature=0 "
            "physics.restitution=0.3 physics.friction=0.3 box.pressure=200 box.wall_speed=1"),
        15, 5);
    EXPECT_EQ(mean.last.solver, "stepped");
    EXPECT_NEAR(mean.wall_force, 200 * 25, 100);
    EXPECT_LT(mean.last.max_overlap, 0.01);
}

TEST(PressureWall, TakesOverFromAPistonAndHandsBackInStatesThatReopen) {
    const Folder folder;
    const std::vector<std::pair<std::string, std::string>> orders{
        {"box.target_size", "[8,10,10]"}, {"box.size", "[12,10,10]"}, {"box.pressure", "0.2"}};
    for (const std::string solver : {"exact", "stepped"}) {
        for (const auto& first : orders) {
            for (const auto& second : orders) {
                SCOPED_TRACE(solver + ": " + first.first + ", then " + second.first);
                Simulation run(scene_with("box.size=10 fill.count=50 physics.solver=" + solver), 1);
                for (const auto& [key, value] : {first, second}) {
                    run.set(key, value);
                    run.advance(0.5);
                }
                const Box box = run.snapshot().box;
                EXPECT_EQ(box.pressure.has_value(), second.first == "box.pressure");
                EXPECT_NE(box.target_size.has_value(), box.pressure.has_value());
                for (const char* name : {"state.toml", "state.carom"}) {
                    run.save(folder / name);
                    const Box reopened = Simulation(load_scene(folder / name), 1).snapshot().box;
                    EXPECT_EQ(reopened.size, box.size);
                    EXPECT_EQ(reopened.target_size, box.target_size);
                    EXPECT_EQ(reopened.pressure, box.pressure);
                }
            }
        }
    }
}

TEST(PressureWall, NeedsAWall) {
    EXPECT_THAT(start_refusal("box.periodic=true box.pressure=1"),
                mentions("box.pressure", "periodic"));
}

TEST(Gate, HoldsAGasUntilItsTimeAndThenLetsItExpandFreely) {
    for (const char* solver : {"exact", "stepped"}) {
        SCOPED_TRACE(solver);
        Simulation simulation(scene_with("box.size=[20,10,10] fill.count=400 fill.radius=0.1 "
                                         "fill.region=[[0,0,0],[9,10,10]] "
                                         "obstacle.name=gate obstacle.center=[10,5,5] "
                                         "obstacle.size=[2,12,12] obstacle.removed_at=5 "
                                         "sensor.name=right sensor.by=center "
                                         "sensor.region=[[9,0,0],[20,10,10]] physics.solver=" +
                                         std::string(solver)),
                              1);
        simulation.advance(4.95);
        EXPECT_EQ(simulation.measure().sensors[0].entered, 0);
        EXPECT_NEAR(simulation.measure().free_volume, 1800, 4);
        simulation.advance(0.05);
        simulation.reset_measurements();
        simulation.advance(60);
        const Measurements m = simulation.measure();
        EXPECT_NEAR(static_cast<double>(m.sensors[0].inside), 220, 35);
        EXPECT_NEAR(defined(m.temperature), 1, 1e-3);
        EXPECT_EQ(m.free_volume, 2000);
        EXPECT_EQ(m.forces.back().name, "gate");
        EXPECT_EQ(m.forces.back().force, Vec3{0});
    }
}

TEST(Gate, DropsASleepingBallAtItsTime) {
    const Snapshot end = state_after(
        scene_with("physics.gravity=[0,-2,0] physics.restitution=0 sphere.position=[5,9,5] "
                   "obstacle.center=[5,8,5] obstacle.size=[4,1,4] obstacle.removed_at=20"),
        22);
    EXPECT_NEAR(end.spheres[0].position.y, 9 - 4, 0.01);
}

TEST(Silo, RunsForEverAtASteadyLevel) {
    Simulation simulation(load_scene("silo"), 1);
    simulation.advance(4);
    const Measurements early = simulation.measure();
    simulation.advance(5);
    const Measurements late = simulation.measure();
    EXPECT_GT(late.removed - early.removed, early.spheres / 3);
    EXPECT_NEAR(static_cast<double>(late.spheres), static_cast<double>(early.spheres),
                0.05 * static_cast<double>(early.spheres));
}

TEST(GasLaw, KeepsPvOverNtWhileItIsPumpedVentedAndSqueezed) {
    Simulation simulation(load_scene("gas-law"), 1);
    const auto check = [&] {
        simulation.advance(60);
        simulation.reset_measurements();
        simulation.advance(100);
        const Measurements m = simulation.measure();
        EXPECT_NEAR(defined(m.wall_pressure) * m.volume / static_cast<double>(m.spheres), 1, 0.08);
        return m;
    };
    const Measurements start = check();
    simulation.set({{"inlet.region", "[[0, 0, 4], [1.5, 2, 6]]"},
                    {"inlet.rate", "50"},
                    {"inlet.count", "200"},
                    {"inlet.radius", "0.1"},
                    {"inlet.temperature", "1"}});
    EXPECT_EQ(check().spheres, start.spheres + 200);
    simulation.set("box.size", "[10, 10, 10]");
    EXPECT_EQ(check().volume, 1000);
    simulation.set("outlet.region", "[[0, 9.8, 0], [3, 10, 3]]");
    simulation.advance(100);
    simulation.set("outlet.0", "");
    EXPECT_LT(check().spheres, start.spheres + 150);
}

}  // namespace
}  // namespace carom::test
