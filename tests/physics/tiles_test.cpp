#include "physics/engine.hpp"
#include "physics/exact/forecast.hpp"
#include "support/random_obstacles.hpp"

namespace carom::test {
namespace {

void expect_same_in_tiles(const Scene& scene, double duration, const exact::Tuning& tuning) {
    Engine whole(scene, {.threads = 1, .tuning = {.tiles = 1}});
    Engine tiled(scene, {.tuning = tuning});
    whole.advance_to(duration);
    tiled.advance_to(duration / 3);
    tiled = Engine(tiled);
    while (!tiled.advance_to(duration, 50)) continue;
    EXPECT_TRUE(same_bits(whole.snapshot(), tiled.snapshot()));
    const Measurements expected = whole.measure(whole.snapshot());
    const Measurements actual = tiled.measure(tiled.snapshot());
    EXPECT_EQ(actual.collisions, expected.collisions);
    EXPECT_EQ(actual.pressure, expected.pressure);
    EXPECT_EQ(actual.dissipated_energy, expected.dissipated_energy);
}

// A thin halo goes wrong often, so this tries the check on the tiles as much as the tiles.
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

/// Returns how many impacts it hands out, or nothing if it fails.
std::optional<int> forecast_a_window(const Snapshot& gas, double halo) {
    exact::Bodies bodies;
    for (const Particle& sphere : gas.spheres) {
        bodies.flights.push_back(
            {sphere.position, sphere.velocity, 0, 0, static_cast<std::uint32_t>(bodies.size())});
        bodies.balls.push_back({sphere.radius, sphere.mass});
    }
    const exact::Collider collider{World::of(gas)};
    const auto classes = size_classes(bodies, collider.world.space);
    const exact::WindowScale scale = scale_window(bodies, classes, collider.world, 0, {});
    exact::Forecast forecast(Workers{});
    forecast.open(
        bodies, collider.world, scale,
        exact::Tiling::choose(bodies, collider.world.space, scale, 0.5, halo, 1, {.tiles = 2})
            .value(),
        halo);
    while (forecast.stage() == exact::Forecast::Stage::running)
        forecast.run_some(bodies, collider, classes, {});
    if (forecast.stage() == exact::Forecast::Stage::failed) return std::nullopt;
    int impacts = 0;
    for (double now = 0; const auto event = forecast.next_impact(bodies, now, HUGE_VAL); ++impacts)
        collider.carry_out(bodies, *event);
    return impacts;
}

TEST(Tiles, AgreeWithAWideHaloAndKnowWhenAThinOneMisleadsThem) {
    for (const std::string periodic : {"true", "false"}) {
        const Snapshot gas =
            state_after(scene_with("fill.count=8000 box.packing=0.2 box.periodic=" + periodic), 0);
        EXPECT_GT(forecast_a_window(gas, 5), 3000);
        EXPECT_EQ(forecast_a_window(gas, 1), std::nullopt);
    }
}

}  // namespace
}  // namespace carom::test
