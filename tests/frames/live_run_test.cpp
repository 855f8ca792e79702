#include "frames/live_run.hpp"

#include <thread>
#include "support/both_solvers.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

Snapshot at(LiveRun& run, double time) {
    while (!run.go_to(time)) continue;
    return run.snapshot();
}

void to_collision(LiveRun& run, std::optional<std::int64_t> id = {}) {
    while (!run.go_to_collision(id, 100)) continue;
}

class LiveRunOfEachSolver : public InEachSolver {
protected:
    Scene scene_ = scene("fill.count=60 box.size=6");
    LiveRun run_{scene_, {.threads = 1}};
};

INSTANTIATE_TEST_SUITE_P(, LiveRunOfEachSolver, solver_names);

TEST_P(LiveRunOfEachSolver, RewindsToTheBitsOfAnUnbrokenRun) {
    at(run_, 8);
    for (const double time : {3.3, 0.0, 8.0, 7.9, 10.0, 0.1})
        EXPECT_TRUE(same_bits(at(run_, time), state_after(scene_, time))) << time;
    EXPECT_EQ(run_.timeline().end, 10);
}

TEST_P(LiveRunOfEachSolver, PlaysOnFromThePastThroughTheSameEdits) {
    at(run_, 1);
    run_.edit(ScaleTemperature{2});
    const Snapshot between = at(run_, 1.5);
    at(run_, 2);
    run_.edit(SetKey{"physics.restitution", {0.9}});
    const Snapshot last = at(run_, 4);

    EXPECT_TRUE(same_bits(at(run_, 0.5), state_after(scene_, 0.5)));
    EXPECT_EQ(run_.scene()->physics.restitution, 1);
    EXPECT_EQ(run_.read({}).sphere_edit, 0);
    EXPECT_TRUE(same_bits(at(run_, 1.5), between));
    at(run_, 0);
    for (int frame = 1; frame < 57; ++frame) at(run_, frame * 0.07);
    EXPECT_TRUE(same_bits(at(run_, 4), last));
    EXPECT_EQ(run_.scene()->physics.restitution, 0.9);
    EXPECT_EQ(run_.timeline().edits.size(), 2);
}

TEST_P(LiveRunOfEachSolver, AnEditInThePastReplacesTheFutureAndUndoBringsItBack) {
    at(run_, 2);
    run_.edit(ReverseMotion{});
    const Snapshot first_future = at(run_, 3);
    const Snapshot before = at(run_, 1);
    run_.edit(RemoveSpheres{{before.spheres[5].id}});
    EXPECT_NEAR(run_.timeline().end, 1, 0.1);
    const Snapshot second_future = at(run_, 3);
    EXPECT_EQ(second_future.spheres.size(), 59);

    ASSERT_TRUE(run_.undo());
    EXPECT_TRUE(same_bits(run_.snapshot(), before));
    EXPECT_TRUE(same_bits(at(run_, 3), first_future));
    ASSERT_TRUE(run_.redo());
    EXPECT_TRUE(same_bits(run_.snapshot(), second_future));
    EXPECT_FALSE(run_.redo());
    ASSERT_TRUE(run_.undo() && run_.undo());
    EXPECT_TRUE(same_bits(at(run_, 3), state_after(scene_, 3)));
    EXPECT_FALSE(run_.undo());
}

TEST_P(LiveRunOfEachSolver, AFrameOnAndAFrameBackEndOnTheSameSideOfAnEdit) {
    for (int edit = 1; edit <= 20; ++edit) {
        at(run_, edit * 0.37);
        run_.edit(ReverseMotion{});
        const Snapshot edited = run_.snapshot();
        at(run_, run_.frames_from(run_.position(), 1, 1.3));
        ASSERT_TRUE(same_bits(at(run_, run_.frames_from(run_.position(), -1, 1.3)), edited));
    }
}

TEST_P(LiveRunOfEachSolver, StoppingOnCollisionsChangesNoBit) {
    const std::int64_t id = run_.snapshot().spheres[7].id;
    for (int stop = 0; stop < 5; ++stop) {
        to_collision(run_, id);
        const Collision collision = run_.read({}).collision.value();
        EXPECT_THAT(collision.before, testing::Contains(testing::Field(&Particle::id, id)));
    }
    const double later = run_.position() + 1;
    EXPECT_TRUE(same_bits(at(run_, later), state_after(scene_, later)));
    EXPECT_FALSE(run_.read({}).collision);
}

TEST(LiveRun, SaysWhichImpactsTheContactTimeHeldElastic) {
    LiveRun run(
        scene_with("physics.solver=exact physics.restitution=0.5 sphere.0.position=[2,5,5] "
                   "sphere.0.velocity=[1,0,0] sphere.1.position=[5,5,5] sphere.2.position=[6,5,5]"),
        {});
    for (const bool held : {false, true}) {
        to_collision(run);
        const Collision collision = run.read({}).collision.value();
        EXPECT_EQ(collision.is_held_elastic, held);
        EXPECT_NEAR(collision.after[1].velocity.x / collision.before[0].velocity.x, held ? 1 : 0.75,
                    1e-12);
    }
}

TEST(LiveRun, LooksForACollisionAcrossAnEdit) {
    LiveRun run(scene_with("sphere.position=5 sphere.velocity=[1,0,0]"), {});
    at(run, 2);
    run.edit(ReverseMotion{});
    at(run, 0);
    to_collision(run);
    // Out to x = 7, and back to the low wall.
    EXPECT_DOUBLE_EQ(run.position(), 2 + 6.5);
}

TEST(LiveRun, UndoesAGestureAtOnceAndARestartWithItsTimeline) {
    const Scene scene = scene_with("fill.count=30");
    LiveRun run(scene, {});
    at(run, 1);
    run.edit(ReverseMotion{});
    const Snapshot before = at(run, 2);
    const std::uint64_t first_run = run.read({}).run;
    run.edit(SetKey{"physics.friction", {0.1}}, 7);
    at(run, 3);
    run.edit(SetKey{"fill.count", {40.0}}, 7);
    EXPECT_NE(run.read({}).run, first_run);
    EXPECT_EQ(run.timeline().end, 0);

    ASSERT_TRUE(run.undo());
    EXPECT_TRUE(same_bits(run.snapshot(), before));
    EXPECT_EQ(run.read({}).run, first_run);
    EXPECT_TRUE(same_bits(at(run, 0.5), state_after(scene, 0.5)));
    EXPECT_TRUE(same_bits(at(run, 2), before));
}

TEST(LiveRun, FindsEachFillsSpheresAfterOneIsTakenOut) {
    LiveRun run(scene_with("fill.count=4 fill.1.count=3 fill.1.mass=2"), {});
    run.edit(RemoveSpheres{{run.snapshot().spheres[0].id}});
    const Frame frame = run.read({});
    EXPECT_EQ(frame.groups.at(1).count, 3);
    EXPECT_THAT(frame.groups.at(2).in(frame.snapshot.spheres),
                testing::Each(testing::Field(&Particle::mass, 2)));
}

TEST(LiveRun, GivesTheWeightOfARestingSphereAsTheLoadOnItsShelf) {
    LiveRun run(scene_with("physics.gravity=[0,-10,0] physics.restitution=0 sphere.mass=3 "
                           "sphere.position=[7,3,5] obstacle.0.center=[2,2,5] obstacle.0.size=1 "
                           "obstacle.1.center=[7,2,5] obstacle.1.size=1"),
                {.threads = 1});
    EXPECT_FALSE(run.read({}).load_on(1));
    at(run, 5);
    const Frame frame = run.read({});
    EXPECT_EQ(frame.load_on(0), Vec3{0});
    EXPECT_TRUE(near(frame.load_on(1).value(), {0, -30, 0}, 0.1));
}

TEST(LiveRun, ARefusedEditLeavesNoTrace) {
    const Scene scene = scene_with("fill.count=30");
    LiveRun run(scene, {});
    at(run, 2);
    at(run, 1);
    EXPECT_THROW(run.edit(AddSpheres{{{.position = Vec3{5}, .radius = 20}}}), Error);
    EXPECT_FALSE(run.timeline().can_undo);
    EXPECT_EQ(run.timeline().end, 2);
    EXPECT_TRUE(same_bits(at(run, 2), state_after(scene, 2)));
}

TEST(LiveRun, KeepsWithinItsBudgetByForgettingTheOldestEdits) {
    const Scene scene = scene_with("fill.count=50");
    const std::size_t budget = 10 * Engine(scene).checkpoint_bytes();
    LiveRun run(scene, {}, budget);
    std::vector<Snapshot> halfway;
    for (int time = 0; time < 30; ++time) {
        halfway.push_back(at(run, time + 0.5));
        at(run, time + 1);
        run.edit(ScaleTemperature{1.01});
        ASSERT_LE(run.timeline().bytes, budget);
    }
    const auto start = static_cast<std::size_t>(run.timeline().start);
    ASSERT_GT(start, 15);
    ASSERT_LT(start, 29);
    for (std::size_t time = start; time < 30; ++time)
        EXPECT_TRUE(same_bits(at(run, static_cast<double>(time) + 0.5), halfway[time]));
    EXPECT_TRUE(run.undo());
}

TEST(LiveRun, RunsWithoutAHistoryIfNoCheckpointFits) {
    LiveRun run(scene_with("fill.count=50"), {}, 100);
    at(run, 1);
    run.edit(ReverseMotion{});
    EXPECT_EQ(at(run, 2).time, 2);
    EXPECT_EQ(run.timeline().start, 2);
    EXPECT_EQ(run.timeline().bytes, 0);
    EXPECT_FALSE(run.undo());
}

TEST(History, ThinsALongRunEvenlyAndKeepsItsStart) {
    Checkpoint now{Engine(scene_with("fill.count=5"))};
    History history(now, 20 * now.engine.checkpoint_bytes());
    for (int time = 1; time <= 400; ++time) {
        now.engine.advance_to(time);
        history.keep(now);
    }
    // Evenly spread, they would be 20 apart.
    for (int time = 0; time <= 400; ++time) ASSERT_LT(time - history.before(time)->time(), 3 * 20);
}

TEST(RollingAverages, DoesNotHoldAPeriodInWhichTheClockHardlyMoved) {
    Engine engine(scene_with("fill.count=30"));
    RollingAverages averages;
    averages.reset(engine);
    (void)averages.read(engine, {.playing = true});
    engine.advance_to(0.001);
    std::this_thread::sleep_for(std::chrono::seconds(1));
    EXPECT_EQ(averages.read(engine, {.playing = true}).averaged_time, 0.001);
    engine.advance_to(5);
    const Frame frame = averages.read(engine, {.playing = false});
    EXPECT_DOUBLE_EQ(frame.averaged_time, 4.999);
    EXPECT_NEAR(defined(frame.measurements.pressure),
                defined(measured(scene_with("fill.count=30"), 0.001, 4.999).pressure), 1e-9);
}

}  // namespace
}  // namespace carom::test
