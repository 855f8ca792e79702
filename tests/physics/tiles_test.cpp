#include "base/random.hpp"
#include "physics/exact/speculation.hpp"
#include "sim/engine.hpp"
#include "support/random_obstacles.hpp"

namespace carom::test {
namespace {

void expect_same_books(const Engine& whole, const Engine& tiled) {
    EXPECT_TRUE(same_bits(whole.snapshot(), tiled.snapshot()));
    const Measurements expected = whole.measure(whole.snapshot());
    const Measurements actual = tiled.measure(tiled.snapshot());
    EXPECT_EQ(actual.collisions, expected.collisions);
    EXPECT_EQ(actual.pressure, expected.pressure);
    EXPECT_EQ(actual.wall_pressure, expected.wall_pressure);
    EXPECT_TRUE(actual.stress == expected.stress);
    EXPECT_EQ(actual.dissipated_energy, expected.dissipated_energy);
    for (std::size_t sensor = 0; sensor < expected.sensors.size(); ++sensor)
        EXPECT_EQ(actual.sensors[sensor].entered, expected.sensors[sensor].entered);
}

void expect_same_in_tiles(const Scene& scene, double duration, const Tuning& tuning) {
    Engine whole(scene, {.threads = 1, .tuning = {.tiles = 1}});
    Engine tiled(scene, {.tuning = tuning});
    whole.advance_to(duration);
    tiled.advance_to(duration / 3);
    tiled = Engine(tiled);
    while (!tiled.advance_to(duration, 50)) continue;
    expect_same_books(whole, tiled);
}

/// A gas with a sensor across the cuts of its tiles, whose thin halos leave much to mend.
struct GasInTiles : testing::TestWithParam<std::string> {
    Scene scene = scene_with(
        "fill.count=3000 box.packing=0.2 physics.solver=exact sensor.name=s "
        "sensor.region=[[0,4,4],[13,13,13]] " +
        GetParam());
    Engine whole{scene, {.threads = 1, .tuning = {.tiles = 1}}};
    Engine tiled{scene, {.tuning = {.halo = 0.6, .tiles = 2}}};
};
INSTANTIATE_TEST_SUITE_P(
    Laws, GasInTiles,
    testing::Values("box.periodic=false", "box.periodic=true",
                    "physics.gravity=[0,-0.1,0] physics.restitution=0.95",
                    "box.periodic=true physics.restitution=0.9 physics.friction=0.3"));

TEST_P(GasInTiles, CountsTheSameEntriesAtEveryStop) {
    // Stops after several windows, after one, and within one.
    for (const double stop : {0.6, 0.85, 0.86, 0.86, 0.99, 1.3}) {
        SCOPED_TRACE(stop);
        whole.advance_to(stop);
        tiled.advance_to(stop);
        expect_same_books(whole, tiled);
    }
    EXPECT_GT(whole.measure(whole.snapshot()).sensors[0].entered, 20);
}

TEST_P(GasInTiles, ShowsAWatchSetMidwayItsImpact) {
    // Each round leaves a window that was meant for a commit at another stage.
    for (const int slices : {1, 2, 4, 9}) {
        SCOPED_TRACE(slices);
        for (int slice = 0; slice < slices; ++slice) tiled.advance_to(100, 1);
        whole.advance_to(tiled.time());
        const auto expected = whole.advance_to_collision(7, 100);
        const auto actual = tiled.advance_to_collision(7, 100);
        ASSERT_TRUE(expected && actual);
        EXPECT_EQ(actual->time, expected->time);
        expect_same_books(whole, tiled);
    }
}

TEST_P(GasInTiles, StopsSoonerThanItWasFirstAsked) {
    tiled.advance_to(100, 1);
    whole.advance_to(0.1);
    tiled.advance_to(0.1);
    expect_same_books(whole, tiled);
}

// A thin halo goes wrong often, so this tries the mender as much as the tiles.
TEST(Tiles, ChangeNoBitHoweverThinTheirHalos) {
    for (int seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Scene scene = random_scene(seed, 300);
        if (seed % 3 == 0)
            scene = scene_with("physics.solver=exact physics.restitution=0.97 physics.friction=0.1",
                               scene);
        if (seed % 5 == 1 && scene.physics.gravity == Vec3{0} && scene.fills.size() == 1)
            add_random_obstacles(scene, 3);
        expect_same_in_tiles(scene, 6 * crossing_time(state_after(scene, 0)),
                             {.window = seed % 2 == 0 ? 1 : 0.1,
                              .halo = 0.1 + 0.15 * (seed % 7),
                              .tiles = 2 + seed % 4 / 3});
    }
}

TEST(Tiles, ChangeNoBitWhereImpactsAreSimultaneous) {
    Scene scene = scene_with("box.size=[40,12,12] box.periodic=[true,false,false]");
    for (int row = 0; row < 36; ++row) {
        for (int i = 0; i < 20; ++i) {
            const glm::ivec3 place{i, row % 6, row / 6};
            scene.spheres.push_back({.position = 1.0 + Vec3(place) * Vec3{1, 2, 2},
                                     .velocity = {i == 0 ? 1 : 0, 0, 0}});
        }
    }
    expect_same_in_tiles(scene, 50, {.tiles = 2});
}

TEST(Tiles, ThatTheSolverChoosesChangeNoBit) {
    expect_same_in_tiles(
        scene_with("physics.dimensions=2 fill.count=20000 box.packing=0.3 box.temperature=2"), 1,
        {});
}

/// One window of a gas, in eight tiles.
struct Window {
    Window(const Snapshot& gas, double halo, double seam, bool commits = false,
           std::uint32_t impacts_so_far = 0)
        : bodies(Bodies::of(gas.spheres)), collider{World::of(gas)} {
        for (Flight& flight : bodies.flights) flight.impacts = impacts_so_far;
        const Space& space = collider.world.space;
        const auto classes = size_classes(bodies, space);
        const WindowScale scale = scale_window(bodies, classes, collider.world, 0, {});
        const exact::Tiling tiling =
            exact::Tiling::choose(bodies, space, scale, {0.5, halo, 1, commits}, {.tiles = 2})
                .value();
        speculation.open(bodies, collider.world, {scale, tiling, halo, seam, commits, 0.5},
                         committed);
        while (speculation.stage() == exact::Speculation::Stage::running)
            speculation.run_some(bodies, collider, classes, {}, 1, committed);
    }

    /// Returns the impulse of each impact.
    std::vector<Vec3> replay() {
        std::vector<Vec3> impulses;
        double now = 0;
        while (const exact::Event* event = speculation.next_impact(bodies, now, HUGE_VAL))
            impulses.push_back(collider.carry_out(bodies, *event).exchange.impulse);
        return impulses;
    }

    Bodies bodies;
    Bodies committed;
    exact::Collider collider;
    exact::Speculation speculation{Workers{}};
};

std::vector<Vec3> positions_by_index(const Bodies& bodies) {
    std::vector<Vec3> positions(bodies.size());
    for (const Flight& flight : bodies.flights)
        positions[flight.index] = flight.position_at(1, Vec3{0});
    return positions;
}

TEST(Tiles, AgreeWithAWideHaloAndAreMendedWhereAThinOneMisleadsThem) {
    for (const std::string periodic : {"true", "false"}) {
        const Snapshot gas =
            state_after(scene_with("fill.count=8000 box.packing=0.2 box.periodic=" + periodic), 0);
        Window wide(gas, 5, 1);
        ASSERT_EQ(wide.speculation.stage(), exact::Speculation::Stage::ready);
        EXPECT_EQ(wide.speculation.share_mended(), 0);
        const std::vector<Vec3> impulses = wide.replay();
        EXPECT_GT(impulses.size(), 3000);
        for (const double halo : {0.6, 1.5}) {
            SCOPED_TRACE(halo);
            Window thin(gas, halo, 7);
            ASSERT_EQ(thin.speculation.stage(), exact::Speculation::Stage::ready);
            EXPECT_FALSE(thin.speculation.has_run_again());
            EXPECT_GT(thin.speculation.share_mended(), 0);
            EXPECT_TRUE(positions_by_index(thin.committed) == positions_by_index(wide.bodies));
            EXPECT_TRUE(thin.replay() == impulses);
        }
    }
}

TEST(Tiles, KnowWhenAFaultSpreadsBeyondTheirSeams) {
    const Snapshot gas = state_after(scene_with("fill.count=8000 box.packing=0.2"), 0);
    EXPECT_EQ(Window(gas, 0.5, 1).speculation.stage(), exact::Speculation::Stage::failed);

    // With no seams nothing can be mended, but the second halo is wide enough.
    Window again(gas, 2.5, 0);
    ASSERT_EQ(again.speculation.stage(), exact::Speculation::Stage::ready);
    EXPECT_TRUE(again.speculation.has_run_again());
    EXPECT_TRUE(again.replay() == Window(gas, 5, 5).replay());
}

TEST(Tiles, EndInAThinLayerWhereThreadsTakeSeveralEach) {
    const Snapshot gas = state_after(scene_with("fill.count=8000 box.packing=0.2"), 0);
    const Bodies bodies = Bodies::of(gas.spheres);
    const World world = World::of(gas);
    const WindowScale scale = scale_window(bodies, size_classes(bodies, world.space), world, 0, {});
    const auto last_over_first = [&](int threads) {
        const exact::Tiling tiling =
            exact::Tiling::choose(bodies, world.space, scale, {0.5, 1, threads, true}, {.tiles = 2})
                .value();
        std::vector<double> counts(tiling.size());
        for (const Flight& flight : bodies.flights) ++counts[tiling.tile_at(flight.position)];
        return counts.back() / counts.front();
    };
    EXPECT_NEAR(last_over_first(1), 1, 0.15);
    EXPECT_LT(last_over_first(2), 0.5);
    EXPECT_NEAR(last_over_first(8), 1, 0.15);
}

TEST(BoxTree, FindsTheBoxesThatMeetOneAlsoAfterTheyAreWidened) {
    Random random(1, Random::places);
    const auto any_box = [&] {
        const Vec3 low{random.uniform(0, 20), random.uniform(0, 20), random.uniform(0, 20)};
        return exact::FloatBox::of({low, low + random.uniform(0, 5)}, Vec3{0});
    };
    exact::BoxTree tree;
    for (const std::size_t count : {700, 1, 8, 9, 64, 65}) {
        tree.leaves().resize(count);
        std::ranges::generate(tree.leaves(), any_box);
        tree.build();
        for (std::size_t leaf = 0; leaf < count; leaf += 7) tree.widen(leaf, any_box());
        for (int search = 0; search < 50; ++search) {
            const exact::FloatBox box = any_box();
            std::vector<std::uint32_t> expected;
            for (std::uint32_t leaf = 0; leaf < count; ++leaf) {
                if (tree.leaves()[leaf].meets(box)) expected.push_back(leaf);
            }
            std::vector<std::uint32_t> found;
            tree.visit_meeting(box, [&](std::uint32_t leaf) { found.push_back(leaf); });
            EXPECT_EQ(found, expected);
        }
    }
}

TEST(Tiles, CommitWhatTheyWouldReplayUnlessASphereIsDueForACheck) {
    const Snapshot gas = state_after(scene_with("fill.count=8000 box.packing=0.2"), 0);
    Window stepwise(gas, 5, 5);
    const Window at_once(gas, 1, 7, true);
    std::vector<Vec3> impulses;
    at_once.speculation.visit_outcomes(
        [&](double, const exact::Impact& impact) { impulses.push_back(impact.exchange.impulse); });
    EXPECT_TRUE(stepwise.replay() == impulses);
    EXPECT_TRUE(positions_by_index(at_once.committed) == positions_by_index(stepwise.bodies));
    EXPECT_FALSE(at_once.speculation.needs_replay());
    EXPECT_TRUE(
        Window(gas, 5, 5, true, exact::impacts_between_milestones - 1).speculation.needs_replay());
}

}  // namespace
}  // namespace carom::test
