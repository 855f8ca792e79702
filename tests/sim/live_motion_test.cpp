#include "carom/io.hpp"
#include "io/summary.hpp"
#include "model/motion.hpp"
#include "support/engines.hpp"
#include "support/files.hpp"
#include "support/piles.hpp"

// Motion through edits, states and checkpoints.

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each kind of motion at once, among a few grains.
Scene busy_machine(const std::string& more = "") {
    return scene_with(
        "box.size=[8,8,6] box.periodic=[true,false,false] box.shake=[0.2,0.7,0] "
        "box.shake_frequency=0.7 physics.gravity=[0,-9.81,0] physics.restitution=0.5 "
        "physics.friction=0.4 physics.rolling_friction=0.1 fill.count=30 obstacle.0.name=paddle "
        "obstacle.0.center=[4,4.5,3] obstacle.0.size=[2,0.2,2] obstacle.0.rotation=[1,1,0,20] "
        "obstacle.0.spin=[0.3,0,1.5] obstacle.0.velocity=[5,0,0] obstacle.1.shape=sphere "
        "obstacle.1.center=[1,-0.5,3] obstacle.1.radius=1 obstacle.1.belt=[0,0,2] "
        "obstacle.1.shake=[0.3,0,0] obstacle.1.shake_frequency=1 obstacle.1.moves_from=0.4 "
        "obstacle.1.moves_until=2.5 " +
        more);
}

testing::AssertionResult same_poses(const Snapshot& a, const Snapshot& b, double tolerance) {
    for (std::size_t i = 0; i < a.obstacles.size(); ++i) {
        const auto corner = [&](const Snapshot& state) {
            const Obstacle& obstacle = state.obstacles.at(i);
            return *obstacle.center + quaternion_of(obstacle.rotation) * Vec3{1, 2, 3};
        };
        if (auto same = near(corner(a), corner(b), tolerance); !same) return same << " of " << i;
    }
    return near(shaken_space(a).low, shaken_space(b).low, tolerance) << " of the walls";
}

TEST(LiveMotion, ASnapshotHasThePosesOfItsTime) {
    const Scene scene = busy_machine("time=0.25");
    const Snapshot end = state_after(scene, 3);
    Snapshot known{.time = 3.25, .box = scene.box};
    for (const Obstacle& obstacle : scene.obstacles)
        known.obstacles.push_back(posed_at(obstacle, 0.25, 3.25));
    EXPECT_TRUE(same_poses(end, known, 1e-12));
    EXPECT_NEAR(end.obstacles[0].center->x, 19, 1e-12);
}

TEST(LiveMotion, ACaromFileContinuesToTheBitOnAnyNumberOfThreads) {
    const Folder folder;
    const std::string flat =
        "physics.dimensions=2 obstacle.0.spin=[0,0,1.5] obstacle.1.belt=[2,0,0] fill.count=12";
    const std::string crushing =
        "obstacle.0.velocity=[0,-1.9,0] obstacle.0.spin=[0,0,0] "
        "obstacle.0.rotation=[0,0,1,0] obstacle.0.size=[8,0.2,6]";
    for (const std::string& more : {std::string(), flat, crushing}) {
        Simulation unbroken(busy_machine(more), 1);
        for (int stage = 0; stage < 4; ++stage) {
            unbroken.advance(0.55);
            if (stage == 1) unbroken.set("box.shake_frequency", "0.9");
            if (stage == 2) unbroken.update({.id = 1, .spin = Vec3{0, 0, 1}});
            unbroken.save(folder / "a.carom");
            Simulation continued(load_scene(folder / "a.carom"), 2);
            EXPECT_THAT(continued.notes(), IsEmpty());
            unbroken.advance(0.3);
            continued.advance(0.3);
            ASSERT_TRUE(same_bits(continued.snapshot(), unbroken.snapshot())) << more << stage;
            EXPECT_TRUE(same_poses(continued.snapshot(), unbroken.snapshot(), 0));
            EXPECT_EQ(summary_json(continued.measure(), 0), summary_json(unbroken.measure(), 0));
        }
    }
}

TEST(LiveMotion, ADrumWithAnInletAndAnOutletRewindsAndResumesToTheBit) {
    const Folder folder;
    const Scene scene = scene_with(
        "inlet.region=[[7,13,0],[11,15,4]] inlet.rate=60 inlet.radius=[0.3,0.5] "
        "outlet.region=[[5,0,0],[7,4,4]] fill.0.count=350 fill.1.count=1800 fill.1.radius=0.17",
        load_scene("drum"));
    Simulation unbroken(scene, 1);
    unbroken.advance(0.7);
    Simulation rewound = unbroken;
    unbroken.save(folder / "a.carom");
    Simulation resumed(load_scene(folder / "a.carom"), 2);
    for (Simulation* run : {&unbroken, &rewound, &resumed}) run->advance(0.15);
    EXPECT_GT(unbroken.measure().inserted, 10);
    EXPECT_GT(unbroken.measure().removed, 0);
    for (const Simulation* run : {&rewound, &resumed}) {
        EXPECT_TRUE(same_bits(run->snapshot(), unbroken.snapshot()));
        EXPECT_EQ(summary_json(run->measure(), 0), summary_json(unbroken.measure(), 0));
    }
}

TEST(LiveMotion, AStateGoesOnWithTheMotionWhereItWas) {
    const Folder folder;
    Simulation unbroken(busy_machine(), 1);
    unbroken.advance(2.5 - 1 / 0.7);  // The floor is lower than a radius.
    const Snapshot saved = unbroken.snapshot();
    unbroken.save(folder / "a.toml");
    unbroken.save(folder / "a.xyz");
    unbroken.advance(2);
    for (const char* name : {"a.toml", "a.xyz"}) {
        Simulation continued(load_scene(folder / name), 1);
        EXPECT_THAT(continued.notes(), IsEmpty()) << name;
        EXPECT_TRUE(same_bits(continued.snapshot(), saved)) << name;
        continued.advance(unbroken.time() - saved.time);
        EXPECT_TRUE(same_poses(continued.snapshot(), unbroken.snapshot(), 1e-12)) << name;
    }
}

TEST(LiveMotion, NoEditOfAMotionMakesAPoseJump) {
    Simulation run(busy_machine(), 1);
    for (const Setting& setting : std::vector<Setting>{{"obstacle.paddle.spin", "[0,2,0]"},
                                                       {"obstacle.1.shake_frequency", "1.7"},
                                                       {"box.shake", "[0,0.3,0.1]"},
                                                       {"box.shake_frequency", "1.1"},
                                                       {"physics.friction", "0.5"},
                                                       {"obstacle.paddle.name", "blade"},
                                                       {"obstacle.0.velocity", "[0,0,0]"},
                                                       {"obstacle.1.moves_until", "10"},
                                                       {"box.shake", ""}}) {
        run.advance(0.4);
        const Snapshot before = run.snapshot();
        run.set({setting});
        EXPECT_TRUE(same_poses(run.snapshot(), before, 1e-14)) << setting.key;
        Snapshot after = run.snapshot();
        after.box.origin = before.box.origin;
        EXPECT_TRUE(same_bits(after, before)) << setting.key;
    }
    const Snapshot before = run.snapshot();
    run.set("obstacle.0", "");
    EXPECT_EQ(run.snapshot().obstacles.at(0).center, before.obstacles[1].center);
    run.set("obstacle.0.center", "[4,4,3]");
    EXPECT_EQ(run.snapshot().obstacles[0].center, (Vec3{4, 4, 3}));
    EXPECT_NEAR(run.measure().energy_error, 0, 1e-3);
}

TEST(LiveMotion, WhatHasStalledStaysStillUntilItsMotionIsSet) {
    Simulation run(
        scene_with("physics.restitution=0 sphere.position=[5,0.5,5] obstacle.size=2 "
                   "obstacle.center=[5,3,5] obstacle.velocity=[0,-1,0]"));
    run.advance(2);
    const Vec3 stalled = *run.snapshot().obstacles[0].center;
    run.set("physics.friction", "0.1");
    run.advance(1);
    EXPECT_EQ(run.snapshot().obstacles[0].center, stalled);
    run.set("obstacle.0.velocity", "[0,1,0]");
    run.advance(1);
    EXPECT_TRUE(near(*run.snapshot().obstacles[0].center, stalled + Vec3{0, 1, 0}, 1e-12));
    EXPECT_EQ(run.notes().size(), 1);
}

TEST(LiveMotion, AnObstacleThatGlidesThrowsWhatIsInItsWay) {
    Engine engine(
        scene_with("box.size=40 sphere.position=[8,5,5] obstacle.size=2 obstacle.center=5"));
    engine.advance_to(1);
    EXPECT_EQ(engine.step(), 0);
    engine.apply(GlideObstacle{0, {9, 5, 5}, 2});
    EXPECT_EQ(engine.snapshot().obstacles[0].center, Vec3{5});
    engine.advance_to(2);
    engine.apply(SetKey{"physics.friction", Value{0.1}});
    engine.advance_to(4);
    EXPECT_TRUE(near(*engine.snapshot().obstacles[0].center, {9, 5, 5}, 1e-12));
    EXPECT_TRUE(near(engine.snapshot().spheres[0].velocity, {4, 0, 0}, 1e-12));
    // The scene keeps nothing of the way there.
    EXPECT_EQ(engine.scene()->obstacles[0].center, (Vec3{9, 5, 5}));
    EXPECT_TRUE(Motion::of(engine.scene()->obstacles[0]).is_none());
    engine.apply(ScaleTemperature{1});
    EXPECT_EQ(engine.step(), 0);
}

TEST(LiveMotion, ADragIntoACornerCrushesNothingAndGetsOneNote) {
    Engine engine(
        scene_with("physics.gravity=[0,-9.81,0] physics.restitution=0.3 "
                   "sphere.position=[5,0.5,5] obstacle.size=2 obstacle.center=[5,3,5]"));
    for (int frame = 1; frame <= 60; ++frame) {
        engine.apply(GlideObstacle{0, {5, 3 - frame * 0.05, 5}, 0.1});
        engine.advance_to(frame / 60.0);
    }
    engine.advance_to(10);
    EXPECT_THAT(engine.notes(), ElementsAre(mentions("obstacle_0 cannot be dragged further")));
    EXPECT_LT(measure_now(engine).max_overlap, 0.01);
    EXPECT_NEAR(engine.snapshot().obstacles[0].center->y, 2, 0.02);
}

}  // namespace
}  // namespace carom::test
