#include <hwy/targets.h>

#include "carom/io.hpp"
#include "io/summary.hpp"
#include "sim/engine.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::string summary_of(const Engine& engine) {
    return summary_json(engine.measure(engine.snapshot()), 0);
}

void expect_same_run(const Engine& a, const Engine& b) {
    EXPECT_TRUE(same_bits(a.snapshot(), b.snapshot()));
    EXPECT_EQ(summary_of(a), summary_of(b));
}

Engine run_to(double time, const Scene& scene, const EngineOptions& options = {}) {
    Engine engine(scene, options);
    engine.advance_to(time);
    return engine;
}

TEST(Determinism, WindowsMarginsAndCellsChangeNoBit) {
    for (int seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        const Scene scene = random_scene(seed, 400);
        const double time = 12 * crossing_time(state_after(scene, 0));
        const Engine usual = run_to(time, scene);
        Random random(seed, Random::radii);
        const auto factor = [&] { return std::exp(random.uniform(-2, 2)); };
        for (int trial = 0; trial < 2; ++trial) {
            expect_same_run(usual, run_to(time, scene, {.tuning = {factor(), factor(), factor()}}));
        }
    }
}

TEST(Determinism, AGiantsTrimmedSearchMissesNothing) {
    for (const char* more :
         {"box.periodic=true box.size=41", "box.size=25", "physics.dimensions=2 box.size=90"}) {
        const Scene scene =
            scene_with(std::string("sphere.position=11 sphere.radius=10 fill.count=2500 ") + more);
        // Cells as large as the box leave nothing to trim.
        expect_same_run(run_to(1, scene, {.tuning = {.cell = 0.4}}),
                        run_to(1, scene, {.tuning = {.cell = 100}}));
    }
}

TEST(Determinism, SimultaneousImpactsAreOrderedTheSameInAnyWindow) {
    Scene scene = scene_with("box.size=12 box.periodic=[true,false,false]");
    Random random(1, Random::velocities);
    for (int i = 0; i < 216; ++i) {
        const Vec3 site{i % 6, i / 6 % 6, i / 36 % 6};
        scene.spheres.push_back({.position = 2.0 * site + 1.0});
        scene.spheres.back().velocity[static_cast<int>(random.uniform(0, 3))] =
            random.uniform() < 0.5 ? -1 : 1;
    }
    expect_same_run(run_to(20, scene), run_to(20, scene, {.tuning = {0.3, 0.5, 2}}));
}

TEST(Determinism, CuttingARunIntoPiecesAndLookingAtItChangesNoBit) {
    for (int seed = 70; seed < 90; ++seed) {
        SCOPED_TRACE(seed);
        const Scene scene = random_scene(seed, 60);
        const double time = 150 * crossing_time(state_after(scene, 0));
        Engine pieces(scene);
        Random random(seed, Random::radii);
        while (pieces.time() < time) {
            const double next = std::min(time, pieces.time() + random.uniform(0, time / 30));
            pieces.advance_to(next, static_cast<std::size_t>(random.uniform(1, 400)));
            pieces.begin_lap();
            ASSERT_EQ(pieces.snapshot().time, pieces.time());
        }
        expect_same_run(pieces, run_to(time, scene));
    }
}

TEST(Determinism, ACheckpointHasTheSameFuture) {
    for (int seed = 100; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Engine engine(random_scene(seed, 100));
        const double time = 60 * crossing_time(engine.snapshot());
        engine.advance_to(time, 300 + 50 * (seed % 20));
        const Engine checkpoint = engine;
        engine.advance_to(time);
        const Engine first_time = engine;
        engine = checkpoint;
        engine.advance_to(time);
        expect_same_run(engine, first_time);
    }
}

TEST(Determinism, ACopyOfASimulationIsACheckpoint) {
    Simulation original(scene_with("fill.count=200"));
    original.advance(3);
    Simulation copy = original;
    original.advance(20);
    EXPECT_EQ(copy.time(), 3);
    copy.advance(20);
    EXPECT_TRUE(same_bits(copy.snapshot(), original.snapshot()));
}

TEST(Determinism, ThreadsChangeNoBit) {
    const Scene scene =
        scene_with("fill.count=12000 box.packing=0.2 box.periodic=[true,false,false]");
    expect_same_run(run_to(2, scene, {.threads = 1}), run_to(2, scene, {.threads = 4}));
}

TEST(Determinism, EveryVectorTargetGivesTheSameBits) {
    const Scene scene =
        scene_with("fill.count=1000 fill.radius=[0.2,0.5] box.packing=0.3 box.periodic=true");
    const Engine best = run_to(5, scene);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        expect_same_run(best, run_to(5, scene));
    }
    hwy::SetSupportedTargetsForTest(0);
}

constexpr const char* rough =
    "physics.restitution=0.7 physics.friction=0.4 physics.rolling_friction=0.02 ";

TEST(Determinism, LossesPistonsAndThermalWallsChangeNoneOfThis) {
    for (const std::string more :
         {"physics.solver=exact", "physics.solver=exact box.temperature=2",
          "physics.solver=stepped box.temperature=2", "physics.gravity=[0,-9,0]",
          "physics.gravity=[0,-9,0] box.target_size=[9,10,10] box.wall_speed=3"}) {
        SCOPED_TRACE(more);
        const Scene scene = scene_with(rough + ("fill.count=150 box.periodic=[false,false,true] "
                                                "box.target_size=[2,4,10] box.wall_speed=1 " +
                                                more));
        Engine pieces(scene, {.tuning = {0.4, 2, 0.7}});
        for (std::size_t piece = 1; !pieces.advance_to(10, 50 * piece); ++piece)
            pieces = Engine(pieces);
        expect_same_run(pieces, run_to(10, scene));
    }
}

TEST(Determinism, APileGivesTheSameBitsOnAnyThreadsAndVectorTarget) {
    const Scene scene =
        scene_with(rough + std::string("fill.count=5000 fill.radius=[0.4,0.5] box.size=[34,5,34] "
                                       "box.packing=0.5 physics.gravity=[0,-9.81,0]"));
    const Engine best = run_to(0.6, scene, {.threads = 1});
    const Scene heavy = load_scene(CAROM_SOURCE "/tests/sim/pinned/pile-heavy.toml");
    const Engine pressed = run_to(2, heavy, {.threads = 1});
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        expect_same_run(best, run_to(0.6, scene, {.threads = 4}));
        expect_same_run(pressed, run_to(2, heavy, {.threads = 1}));
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Determinism, AnotherSeedGivesAnotherRun) {
    EXPECT_FALSE(same_bits(state_after(scene_with("fill.count=9"), 0),
                           state_after(scene_with("fill.count=9 seed=2"), 0)));
}

}  // namespace
}  // namespace carom::test
