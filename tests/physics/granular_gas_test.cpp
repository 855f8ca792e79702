#include "support/both_solvers.hpp"
#include "support/engines.hpp"

namespace carom::test {
namespace {

using EitherSolver = InEachSolver;
INSTANTIATE_TEST_SUITE_P(Solvers, EitherSolver, solver_names);

TEST_P(EitherSolver, AGasCoolsByHaffsLaw) {
    Simulation simulation(
        scene("fill.count=2000 box.packing=0.1 box.periodic=true physics.restitution=0.95"));
    for (int time = 5; time <= 35; time += 5) {
        simulation.advance(5);
        EXPECT_NEAR(defined(simulation.measure().temperature) * std::pow(1 + time / 34.85, 2), 1,
                    0.03);
    }
    EXPECT_NEAR(simulation.measure().energy_error, 0, tolerance());
}

TEST_P(EitherSolver, ASlowPistonThatHalvesEverySideHeatsFourfold) {
    const Measurements m = measured(
        scene("fill.count=200 fill.radius=0.02 box.target_size=5 box.wall_speed=0.02"), 0, 260);
    EXPECT_EQ(m.volume, 125);
    EXPECT_NEAR(defined(m.temperature), 4, 0.08);
    EXPECT_NEAR(m.added_energy, m.kinetic_energy - 300, 1e-6);
}

TEST_P(EitherSolver, ThermalWallsBringTheGasToTheirTemperature) {
    for (const std::string more :
         {"fill.temperature=0.1", "physics.dimensions=2 fill.radius=0.1 fill.mass=3",
          "physics.gravity=[0,-1,0] fill.temperature=0"}) {
        const Measurements m = measured(
            scene("fill.count=100 fill.radius=0.3 box.size=6 box.temperature=2 " + more), 60, 500);
        EXPECT_NEAR(defined(m.mean_temperature), 2, 0.04) << more;
        EXPECT_NEAR(m.energy_error, 0, tolerance());
    }
}

TEST_P(EitherSolver, APistonStallsWithANoteAndLosesNoSphere) {
    for (const std::string more : {"", "physics.restitution=0.5 physics.friction=0.3",
                                   "fill.temperature=0", "fill.count=2"}) {
        SCOPED_TRACE(more);
        Simulation simulation(
            scene("fill.count=100 box.size=7 box.target_size=1 box.wall_speed=0.2 " + more));
        while (simulation.snapshot().box.target_size) simulation.advance(0.05);
        EXPECT_THAT(simulation.notes(), testing::ElementsAre(mentions("piston stalled")));
        EXPECT_LT(overlap_by_all_pairs(simulation.snapshot()), 50 * tolerance());
        EXPECT_NEAR(simulation.measure().energy_error, 0, tolerance());
        // Not before the spheres are crowded: two can reach a packing of 0.27 in a cube.
        EXPECT_GT(simulation.measure().packing, more == "fill.count=2" ? 0.25 : 0.4);
        if (!more.empty()) continue;
        simulation.reset_measurements();
        simulation.advance(0.1);
        EXPECT_NEAR(defined(simulation.measure().compressibility), 50, 10);
    }
}

// Equal, smooth spheres jam in a flat layer on the floor, which stalls the piston within a step.
TEST(Piston, ThatCrushesAPileNotesTheTimeAtWhichItsWallsStopped) {
    Simulation simulation(
        scene_with("fill.count=100 box.size=7 box.target_size=2 box.wall_speed=0.2 "
                   "physics.restitution=0.2 physics.gravity=[0,-9.8,0]"));
    while (simulation.snapshot().box.target_size) simulation.advance(0.05);
    ASSERT_EQ(simulation.notes().size(), 1);
    const std::string& note = simulation.notes()[0];
    EXPECT_NEAR(std::stod(note.substr(note.find_first_of("0123456789"))),
                (7 - simulation.snapshot().box.size.x) / 0.2, 1e-4);
}

TEST_P(EitherSolver, ABoxShrunkWhilePausedPushesItsSpheresIn) {
    const Scene start = scene("fill.count=60 fill.temperature=0.01");
    Engine engine(start);
    engine.apply(commands_for("box.size=[5,6,12] box.wall_speed=2"));
    EXPECT_EQ(engine.snapshot().box.size, Vec3{10});
    for (int look = 1; look <= 30; ++look) {
        engine.advance_to(0.1 * look);
        ASSERT_LT(overlap_by_all_pairs(engine.snapshot()), 50 * tolerance());
    }
    EXPECT_EQ(engine.snapshot().box.size, (Vec3{5, 6, 12}));
    EXPECT_NEAR(measure_now(engine).energy_error, 0, tolerance());
}

TEST(InelasticCollapse, OfTwentyBallsInALineEndsWithItsMomentumAndNoGainInEnergy) {
    Scene scene = scene_with("physics.restitution=0.05 box.size=[40,10,10] box.periodic=true");
    for (int i = 0; i < 20; ++i)
        scene.spheres.push_back(
            {.position = {1 + 1.1 * i, 5, 5}, .velocity = {i < 3 ? 2 : -0.1, 0, 0}});
    Simulation simulation(scene);
    double energy = simulation.measure().kinetic_energy;
    for (int look = 0; look < 200; ++look) {
        simulation.advance(0.5);
        const Measurements now = simulation.measure();
        ASSERT_LE(now.kinetic_energy, energy * (1 + 1e-12));
        ASSERT_NEAR(now.momentum.x, 4.3, 1e-10);
        ASSERT_NEAR(now.energy_error, 0, 1e-9);
        energy = now.kinetic_energy;
    }
}

TEST(InelasticCollapse, OfARowIsDoneByImpactsAndLeavesNothingInSprings) {
    for (const double spacing : {1.05, 1.08, 1.12, 1.2}) {
        Scene scene = scene_with("physics.restitution=0.05 box.size=[40,10,10] box.periodic=true");
        for (int i = 0; i < 20; ++i)
            scene.spheres.push_back(
                {.position = {1 + spacing * i, 5, 5}, .velocity = {i < 3 ? 2 : -0.1, 0, 0}});
        Simulation simulation(scene);
        for (int look = 0; look < 20; ++look) {
            simulation.advance(0.5);
            ASSERT_LT(simulation.measure().potential_energy, 1e-5) << spacing;
        }
        // All move on together, with the momentum that they brought.
        EXPECT_NEAR(simulation.measure().kinetic_energy, 4.3 * 4.3 / 40, 1e-5) << spacing;
    }
}

TEST(InelasticCollapse, InADenseGasOrAgainstTheFloorIsSurvived) {
    for (const char* settings :
         {"physics.dimensions=2 fill.count=1000 box.packing=0.5 physics.restitution=0.1 "
          "box.periodic=true",
          "fill.count=500 box.packing=0.4 physics.restitution=0 physics.friction=0.5",
          "fill.count=6 box.size=[1.5,9,1.5] physics.restitution=0 physics.gravity=[0,-1,0]"}) {
        const Measurements m =
            measured(scene_with(std::string("physics.solver=exact ") + settings), 0, 15);
        EXPECT_NEAR(m.energy_error, 0, 1e-9) << settings;
        EXPECT_LT(m.max_overlap, 1e-9);
    }
}

TEST(ExactSolver, ClosesItsLedgerWithEverythingAtOnce) {
    const Measurements m = measured(
        scene_with("physics.solver=exact physics.gravity=[0,-0.3,0] physics.restitution=0.9 "
                   "physics.restitution_falloff=0.05 physics.friction=0.4 "
                   "box.temperature=3 box.target_size=[7,12,10] box.periodic=[false,false,true] "
                   "fill.count=200 fill.radius=[0.2,0.5] fill.density=2"),
        1, 100);
    EXPECT_GT(m.dissipated_energy, 5 * m.kinetic_energy);
    EXPECT_NEAR(m.energy_error, 0, 1e-9);
    EXPECT_LT(m.max_overlap, 1e-9);
}

}  // namespace
}  // namespace carom::test
