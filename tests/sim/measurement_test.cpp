#include "support/engines.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(Measurements, OfOneSpinningSphereFollowTheirDefinitions) {
    const Measurements m =
        Simulation(scene_with("box.origin=[0,1,0] sphere.position=[5,4,5] sphere.velocity=[3,0,0] "
                              "sphere.spin=[0,0,10] sphere.mass=2 physics.gravity=[0,-10,0]"))
            .measure();
    EXPECT_DOUBLE_EQ(m.kinetic_energy, 9 + 10);
    EXPECT_DOUBLE_EQ(m.potential_energy, 60);
    EXPECT_EQ(m.momentum, (Vec3{6, 0, 0}));
    EXPECT_EQ(m.temperature, 6);
    EXPECT_EQ(m.volume, 1000);
    EXPECT_FALSE(m.pressure || m.mean_temperature || m.wall_pressure || m.pressure_error);
}

TEST(Measurements, AverageAFallOverTimeAndUnwrapItsPotential) {
    // From t = 2 to 10 with v = 3t, the mean of v² is 3 (10³ − 2³) / 8.
    const Measurements m =
        measured(scene_with("box.periodic=true sphere.position=5 physics.gravity=[0,-3,0]"), 2, 8);
    EXPECT_NEAR(defined(m.mean_temperature), 0,
                1e-10);  // A fall through periodic sides is a drift.
    EXPECT_NEAR(m.potential_energy, 3 * (5 - 150), 1e-10);
    EXPECT_NEAR(m.energy_error, 0, 1e-14);
}

TEST(Measurements, AverageOverWholeBouncesToTwoThirdsOfTheHeight) {
    // A drop of 2 under a gravity of 4 takes a time of 1, and its energy is 8.
    const Measurements m =
        measured(scene_with("sphere.position=[5,2.5,5] physics.gravity=[0,-4,0]"), 0.3, 200);
    EXPECT_NEAR(defined(m.mean_temperature), 2.0 / 3 * 8 / 3, 1e-9);
    EXPECT_NEAR(defined(m.wall_pressure), 4.0 / 600, 1e-12);
    EXPECT_EQ(m.wall_collisions, 100);
}

TEST(Measurements, TakeDisplacementUnwrappedAndLessTheDrift) {
    const Measurements m =
        measured(scene_with("box.periodic=true sphere.0.position=2 sphere.0.velocity=[7,0,0] "
                            "sphere.1.position=6 sphere.1.velocity=[3,0,0]"),
                 1, 10);
    EXPECT_NEAR(defined(m.msd), 400, 1e-9);
}

TEST(Measurements, GiveAStandardErrorLikeTheScatterBetweenRuns) {
    constexpr int runs = 40;
    double sum = 0;
    double squares = 0;
    double claimed = 0;
    for (int seed = 1; seed <= runs; ++seed) {
        const Measurements m =
            measured(scene_with("fill.count=100 box.packing=0.2 box.periodic=true seed=" +
                                std::to_string(seed)),
                     2, 40);
        sum += defined(m.pressure);
        squares += std::pow(defined(m.pressure), 2);
        claimed += defined(m.pressure_error) / runs;
        EXPECT_NEAR(defined(m.compressibility_error), defined(m.pressure_error) * m.volume / 100,
                    1e-9);
    }
    const double scatter = std::sqrt((squares - sum * sum / runs) / (runs - 1));
    EXPECT_NEAR(claimed / scatter, 1, 0.3);
}

TEST(Measurements, TellACoolingGasFromOneInEquilibrium) {
    const auto is_steady = [](const std::string& settings) {
        Engine engine(scene_with("fill.count=100 box.packing=0.2 box.periodic=true " + settings));
        engine.advance_to(20);
        return engine.has_steady_pressure();
    };
    for (int seed = 1; seed <= 10; ++seed) {
        EXPECT_TRUE(is_steady("seed=" + std::to_string(seed))) << seed;
        EXPECT_FALSE(is_steady("physics.restitution=0.9 seed=" + std::to_string(seed))) << seed;
    }
}

TEST(Measurements, SayWhatTheDefaultTemperatureMeansForLightGrains) {
    const std::string beads = "box.size=0.1 fill.count=20 fill.radius=0.001 fill.density=2500";
    // √(3T/m), with m = 1.047e-5.
    EXPECT_THAT(Simulation(scene_with(beads)).notes(),
                testing::ElementsAre(mentions("535", "fill.0.temperature = 0")));
    EXPECT_THAT(Simulation(scene_with(beads + " fill.temperature=1")).notes(), testing::IsEmpty());
    EXPECT_THAT(Simulation(scene_with("fill.count=20")).notes(), testing::IsEmpty());
}

TEST(Clock, ThatCannotAdvanceIsAnError) {
    for (const std::string solver : {"exact", "stepped"}) {
        Simulation late(scene_with("time=1e18 fill.count=2 physics.solver=" + solver));
        EXPECT_THAT(error_from([&] { late.advance(3); }), mentions("cannot advance", "time = 0"));
        Simulation usual(scene_with("fill.count=2 physics.solver=" + solver));
        usual.advance(5);
        EXPECT_NO_THROW(usual.advance(1e-17));
    }
}

TEST(Measurements, ComeWithANoteIfSpheresShouldStickAndCannot) {
    const auto notes = [](const std::string& more) {
        return Simulation(scene_with("fill.count=2 " + more)).notes();
    };
    EXPECT_THAT(notes("physics.restitution=0 physics.solver=exact"),
                testing::ElementsAre(mentions("stepped solver")));
    EXPECT_THAT(notes("physics.restitution=0"), testing::IsEmpty());
    EXPECT_THAT(notes("physics.restitution=0.5"), testing::IsEmpty());
}

}  // namespace
}  // namespace carom::test
