#include "model/space.hpp"
#include "sim/engine.hpp"
#include "support/all_pairs_solver.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

/// Chaos magnifies rounding, so the two solvers are compared over a few impacts at a time.
void expect_same_impacts(Engine& engine, int rounds, int impacts) {
    for (int round = 0; round < rounds; ++round) {
        engine.reset_measurements();
        AllPairsSolver plain{engine.snapshot()};
        const double crossing = crossing_time(plain.state);
        plain.advance(plain.state.time + 20 * crossing, impacts);
        plain.advance(plain.state.time + 1e-3 * crossing, 1000);
        engine.advance_to(plain.state.time);

        const Snapshot state = engine.snapshot();
        const Measurements counts = engine.measure_quickly(state, Span::whole);
        ASSERT_EQ(counts.collisions, plain.collisions);
        ASSERT_EQ(counts.wall_collisions, plain.wall_collisions);
        const Space space(state);
        for (std::size_t i = 0; i < state.spheres.size(); ++i) {
            const Particle& expected = plain.state.spheres[i];
            ASSERT_TRUE(near(space.unwrapped(state.spheres[i]), space.unwrapped(expected),
                             1e-4 * expected.radius));
        }
    }
}

TEST(ExactSolver, FindsTheSameImpactsAsAllPairsInRandomScenes) {
    for (int seed = 1; seed <= 150; ++seed) {
        SCOPED_TRACE(seed);
        Engine engine(random_scene(seed, 60));
        expect_same_impacts(engine, 12, 5);
    }
}

TEST(ExactSolver, FindsTheSameImpactsAsAllPairsOnAGridOfManyCells) {
    for (const char* sides : {"false", "[true,false,true]"}) {
        Engine engine(
            scene_with(std::string("fill.count=500 fill.radius=[0.2,0.6] box.packing=0.25 "
                                   "physics.gravity=[0,-0.3,0] box.periodic=") +
                       sides));
        expect_same_impacts(engine, 2, 60);
    }
}

TEST(ExactSolver, NeitherMissesNorDoublesImpactsInAPeriodicBoxUnderThreeCellsWide) {
    for (const char* size : {"2", "2.05", "2.9", "[2,2.4,5]"}) {
        SCOPED_TRACE(size);
        Engine engine(scene_with(std::string("box.periodic=true fill.count=4 box.size=") + size));
        expect_same_impacts(engine, 100, 5);
    }
}

TEST(ExactSolver, KeepsEnergyAndNeverOverlapsInRandomScenes) {
    for (int seed = 200; seed < 260; ++seed) {
        SCOPED_TRACE(seed);
        Simulation simulation(random_scene(seed, 300));
        const double crossing = crossing_time(simulation.snapshot());
        for (int look = 0; look < 10; ++look) {
            simulation.advance(crossing);
            ASSERT_LT(overlap_by_all_pairs(simulation.snapshot()), 1e-9);
        }
        EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-12);
    }
}

TEST(ExactSolver, OverlapsByUnderABillionthAtTheVeryMomentOfImpact) {
    Engine engine(scene_with("fill.count=30 box.size=4.5 box.periodic=[true,true,false]"));
    engine.advance_to(2000);
    for (int event = 0; event < 5000; ++event) {
        engine.advance_to(1e9, 1);
        ASSERT_LT(overlap_by_all_pairs(engine.snapshot()), 1e-9);
    }
}

}  // namespace
}  // namespace carom::test
