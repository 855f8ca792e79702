#include <glm/gtc/quaternion.hpp>

#include "physics/neighbors/cells.hpp"
#include "support/engines.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(Edits, KeepTheLedgerTheIdsAndTheGroups) {
    Engine engine(scene_with("fill.count=100 fill.1.count=100 physics.gravity=[0,-1,0]"));
    engine.advance_to(1);
    engine.apply(RemoveSpheres{{200}});
    engine.apply(RemoveSpheres{{7}});
    engine.apply(
        AddSpheres{{{.position = Vec3{5}, .velocity = {3, 0, 0}, .radius = 2, .mass = 9}}});
    engine.apply(commands_for("fill.1.mass=4"));
    const Snapshot now = engine.snapshot();
    ASSERT_EQ(now.spheres.size(), 199);
    EXPECT_EQ(engine.places_of({100, 100}).first, 99);
    EXPECT_EQ(engine.places_of({100, 100}).count, 99);
    EXPECT_EQ(now.spheres.back().id, 201);
    EXPECT_EQ(now.spheres.back().position, Vec3{5});
    for (const Particle& sphere : now.spheres)
        EXPECT_EQ(sphere.mass, sphere.id > 200 ? 9 : sphere.id > 100 ? 4 : 1);
    EXPECT_LT(overlap_by_all_pairs(now), 1e-9);
    engine.advance_to(2);
    EXPECT_NEAR(measure_now(engine).energy_error, 0, 1e-12);
}

TEST(Edits, ThatAreImpossibleChangeNothing) {
    Engine engine(scene_with("fill.count=50"));
    const Snapshot before = engine.snapshot();
    EXPECT_THAT(error_from([&] { engine.apply(AddSpheres{{{.radius = 6}}}); }),
                mentions("does not fit"));
    EXPECT_THAT(error_from([&] { engine.apply(AddSpheres{{{.velocity = Vec3{NAN}}}}); }),
                mentions("velocity"));
    EXPECT_THAT(error_from([&] { engine.apply(RemoveSpheres{{99}}); }), mentions("no sphere 99"));
    EXPECT_THAT(error_from([&] { engine.apply(ScaleTemperature{-1}); }), mentions("above 0"));
    EXPECT_TRUE(same_bits(before, engine.snapshot()));
}

TEST(Edits, AreBookedAsAddedEnergy) {
    Engine engine(scene_with("fill.0.count=50 fill.1.count=30"));
    engine.advance_to(1);
    engine.apply(commands_for("fill.0.temperature=3 fill.1.temperature=3 fill.1.mass=4"));
    const Measurements heated = measure_now(engine);
    EXPECT_NEAR(defined(heated.temperature), 3, 1e-12);
    EXPECT_NEAR(heated.added_energy, 1.5 * 80 * 2, 1e-10);
    EXPECT_EQ(engine.snapshot().spheres[49].mass, 1);
    EXPECT_EQ(engine.snapshot().spheres[50].mass, 4);

    engine.advance_to(2);
    EXPECT_NEAR(defined(measure_now(engine).mean_temperature), 2, 1e-12);
    engine.apply(commands_for("physics.gravity=[0,-2,0]"));
    engine.advance_to(5);
    EXPECT_NEAR(measure_now(engine).energy_error, 0, 1e-13);
}

TEST(Edits, ThatAreRefusedChangeNothing) {
    Engine engine(scene_with("sphere.position=[5,0.5,5] sphere.velocity=[1,0,0]"));
    EXPECT_THAT(error_from([&] {
                    engine.apply(commands_for("physics.solver=exact physics.gravity=[0,-1,0]"));
                }),
                mentions("lies on the floor"));
    engine.advance_to(1);
    EXPECT_EQ(engine.snapshot().physics.gravity, Vec3{0});
    EXPECT_EQ(engine.snapshot().spheres[0].position, (Vec3{6, 0.5, 5}));
}

TEST(Edits, ReverseAndHeat) {
    Engine engine(scene_with("fill.count=50"));
    const Snapshot start = engine.snapshot();
    engine.advance_to(2);
    engine.apply(ReverseMotion{});
    engine.apply(ScaleTemperature{4});
    engine.advance_to(3);
    for (std::size_t i = 0; i < 50; ++i)
        EXPECT_TRUE(near(engine.snapshot().spheres[i].position, start.spheres[i].position, 1e-9));
    EXPECT_NEAR(measure_now(engine).added_energy, 3 * 75, 1e-9);
}

TEST(Edits, ThatStopASpinLeaveTheSphereTurned) {
    for (const std::string solver : {"exact", "stepped"}) {
        Engine engine(
            scene_with("sphere.position=5 sphere.spin=[0,0,0.5] physics.solver=" + solver));
        engine.advance_to(2);
        engine.apply(UpdateSpheres{{{.id = 1, .spin = Vec3{0}}}});
        engine.advance_to(3);
        const Quat turn{engine.snapshot().spheres[0].orientation};
        EXPECT_TRUE(near(turn * Vec3{1, 0, 0}, {std::cos(1), std::sin(1), 0}, 1e-5)) << solver;
    }
}

TEST(Edits, ANewObstaclePushesSpheresAsideAndSensorsKeepTheirCounts) {
    const Scene scene =
        scene_with("fill.count=200 sensor.name=a sensor.region=[[0,0,0],[5,10,10]]");
    Engine engine(scene);
    engine.advance_to(3);
    const std::int64_t entered = measure_now(engine).sensors[0].entered;
    engine.apply(
        commands_for("obstacle.center=5 obstacle.size=4 sensor.name=b sensor.1.name=a "
                     "sensor.1.region=[[0,0,0],[5,10,10]]"));
    EXPECT_LT(measure_now(engine).max_overlap, 1e-9);
    EXPECT_GT(entered, 0);
    EXPECT_EQ(measure_now(engine).sensors[0].entered, 0);
    EXPECT_EQ(measure_now(engine).sensors[1].entered, entered);
}

TEST(NextCollision, GivesBothSidesOfTheImpactInBothSolvers) {
    for (const std::string solver : {"exact", "stepped"}) {
        Engine engine(scene_with(
            "physics.restitution=0.5 sphere.position=[2,5,5] sphere.velocity=[3,0,0] sphere.mass=2 "
            "sphere.id=8 sphere.1.position=[7,5,5] sphere.1.velocity=[-1,0,0] physics.solver=" +
            solver));
        EXPECT_FALSE(engine.advance_to_collision(8, 0.5));
        const std::optional<Collision> hit = engine.advance_to_collision(8, 100);
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->time, 1, 1e-9);
        EXPECT_NEAR(engine.time(), 1, 1e-9 + engine.step());
        const std::size_t heavy = hit->before[0].id == 8 ? 0 : 1;
        EXPECT_TRUE(near(hit->before[heavy].velocity, {3, 0, 0}, 1e-9));
        EXPECT_TRUE(near(hit->after[heavy].velocity, {1, 0, 0}, 1e-9));
        EXPECT_TRUE(near(hit->before[0].position + hit->normal, hit->before[1].position, 1e-9));
        const std::optional<Collision> next = engine.advance_to_collision(std::nullopt, 100);
        ASSERT_TRUE(next);
        EXPECT_EQ(next->with, Partner::Kind::wall);
        EXPECT_NEAR(next->time, 1 + 3.5 / 3, 1e-9);
    }
}

TEST(NextCollision, ChangesNoBitOfTheRun) {
    for (const std::string solver : {"exact", "stepped"}) {
        const Scene scene = scene_with("fill.count=200 physics.solver=" + solver);
        Engine engine(scene);
        int stops = 0;
        while (engine.goal() < 10) stops += engine.advance_to_collision(17, 10, 500) ? 1 : 0;
        EXPECT_GT(stops, 5);
        EXPECT_TRUE(same_bits(engine.snapshot(), state_after(scene, 10)));
    }
}

TEST(Cells, AroundASphereHoldAllThatCouldTouchIt) {
    const Snapshot state = state_after(scene_with("box.size=20 fill.count=2000"), 0);
    const std::vector<Region> cells = cells_around(state, 5);
    const auto is_listed = [&](const Particle& sphere) {
        return std::ranges::any_of(cells, [&](const Region& cell) {
            return contains(geometry::Box{cell.low, cell.high}, sphere.position);
        });
    };
    for (const Particle& other : state.spheres) {
        EXPECT_TRUE(is_listed(other) || distance(other.position, state.spheres[5].position) > 1.2);
    }
    EXPECT_LT(std::ranges::count_if(state.spheres, is_listed), 100);
}

}  // namespace
}  // namespace carom::test
