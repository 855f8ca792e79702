#include "runner/runner.hpp"

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

class RunnerTest : public testing::Test {
protected:
    Update settled() {
        runner_.settle();
        return runner_.take();
    }
    Update start(const std::string& settings = "") {
        runner_.send(request::Start{scene_with(settings, scene_)});
        return settled();
    }
    Update edit(const std::string& settings, bool restart = false) {
        runner_.send(request::ApplyEdit{.commands = commands_for(settings), .restart = restart});
        return settled();
    }
    /// Pauses, and goes on by a frame that lasts `duration`.
    void step(double duration) {
        runner_.set_playback(false, 60 * duration);
        runner_.send(request::Step{});
    }

    Scene scene_ = scene_with("fill.count=200 fill.speed=1");
    Runner runner_{1, [] {}};
};

TEST_F(RunnerTest, GivesTheSameBitsAsABatchRunAtWhateverPaceItsFramesAreTaken) {
    start();
    runner_.set_playback(true, 30);
    ASSERT_TRUE(eventually([&] {
        const auto frame = runner_.take().frame;
        return frame && frame->snapshot.time > 10;
    }));
    step(0.1);
    const auto frame = settled().frame;
    ASSERT_TRUE(frame);
    EXPECT_TRUE(same_bits(frame->snapshot, state_after(scene_, frame->snapshot.time)));
}

TEST_F(RunnerTest, AppliesLiveKeysAtOnceAndRestartsForTheOthers) {
    start();
    step(0.5);
    EXPECT_EQ(settled().frame->snapshot.time, 0.5);
    const auto heated = edit("fill.temperature=4 fill.mass=2 physics.gravity=[0,-1,0]").frame;
    EXPECT_EQ(heated->snapshot.time, 0.5);
    EXPECT_NEAR(defined(heated->measurements.temperature), 4, 1e-12);
    EXPECT_EQ(heated->snapshot.spheres[0].mass, 2);
    EXPECT_EQ(heated->snapshot.physics.gravity.y, -1);
    EXPECT_EQ(edit("fill.radius=0.4").frame->snapshot.time, 0);
    step(0.5);
    settled();
    EXPECT_EQ(edit("fill.radius=0.4", true).frame->snapshot.time, 0);
}

TEST_F(RunnerTest, MovesWallsToANewSizeButRestartsForAPeriodicSide) {
    scene_ = scene_with("box.periodic=[false,false,true] box.wall_speed=1", scene_);
    start();
    EXPECT_EQ(edit("box.size=[8,10,10]").frame->snapshot.box.size.x, 10);
    step(1.5);
    const auto moving = settled().frame;
    EXPECT_EQ(moving->snapshot.box.size.x, 8.5);
    EXPECT_GT(moving->measurements.added_energy, 0);
    EXPECT_EQ(edit("box.size=[8,10,12]").frame->snapshot.time, 0);
}

TEST_F(RunnerTest, PassesOnAStallAndDoesNotUndoItForAnotherEdit) {
    scene_ = scene_with("fill.count=20 box.size=4 box.target_size=1 box.wall_speed=0.5", scene_);
    start();
    step(3);
    EXPECT_THAT(settled().notes, testing::ElementsAre(mentions("stalled")));
    EXPECT_FALSE(edit("physics.friction=0.1").frame->snapshot.box.target_size);
}

TEST_F(RunnerTest, GoesOnWithTheOldSceneWhenANewOneIsRefused) {
    start();
    const Update update = edit("fill.count=5000");
    ASSERT_EQ(update.results.size(), 1);
    EXPECT_THAT(update.results[0].refusal.value_or(KeyError("", "")).what(), mentions("no room"));
    step(1);
    EXPECT_TRUE(same_bits(settled().frame->snapshot, state_after(scene_, 1)));
}

TEST_F(RunnerTest, DropsALongStartForAnEditOfThatScene) {
    runner_.send(request::Start{scene_with("fill.count=300000 box.packing=0.6")});
    ASSERT_TRUE(eventually([&] { return runner_.progress().has_value(); }));
    const Update update = edit("fill.count=200 box.packing=0.1");
    EXPECT_EQ(update.results.size(), 1);
    EXPECT_EQ(update.frame->snapshot.spheres.size(), 200);
}

TEST_F(RunnerTest, AnEditThatCutsARestartShortTakesOverItsCommands) {
    start();
    runner_.send(request::ApplyEdit{commands_for("fill.count=300000 box.packing=0.6 seed=7")});
    ASSERT_TRUE(eventually([&] { return runner_.progress().has_value(); }));
    const Update update = edit("fill.count=50 box.packing=0.1");
    EXPECT_EQ(update.results.size(), 1);
    EXPECT_EQ(update.frame->snapshot.spheres.size(), 50);
    EXPECT_EQ(update.frame->scene->seed, 7);
}

TEST(Runner, ServesOnlyTheLastOfTheEditsOfOneDragThatAreWaiting) {
    Runner runner(
        1, [] {}, SteppedBy::caller);
    runner.send(request::Start{scene_with("fill.count=5")});
    runner.settle();
    std::uint64_t revision = 0;
    for (const char* setting : {"physics.friction=0.1", "physics.friction=0.2", "fill.mass=2"})
        runner.send(request::ApplyEdit{commands_for(setting), ++revision, 1});
    runner.settle();
    const Update update = runner.take();
    EXPECT_THAT(update.results, testing::ElementsAre(testing::Field(&RequestResult::revision, 2),
                                                     testing::Field(&RequestResult::revision, 3)));
    EXPECT_EQ(update.frame->scene->physics.friction, 0.2);
}

TEST_F(RunnerTest, PausesAStormOfCollisions) {
    start("fill.speed=1e20");
    runner_.set_playback(true, 1);
    ASSERT_TRUE(eventually([&] {
        const auto frame = runner_.take().frame;
        return frame && frame->measurements.collisions > 0;
    }));
    EXPECT_LT(settled().frame->snapshot.time, 1e-9);
}

TEST_F(RunnerTest, GivesUpAStepThatWouldNeverArrive) {
    start("fill.speed=1e20");
    step(1);
    runner_.settle(std::chrono::milliseconds(50));
    EXPECT_LT(runner_.take().frame->snapshot.time, 1e-9);
}

TEST_F(RunnerTest, ServesRequestsInTurn) {
    start();
    step(0.25);
    runner_.send(request::Step{3});
    runner_.send(request::ApplyEdit{{ReverseMotion{}}});
    runner_.send(request::Step{4});
    const Snapshot first = state_after(scene_, 0);
    const Snapshot returned = settled().frame->snapshot;
    EXPECT_EQ(returned.time, 2);
    for (std::size_t i = 0; i < first.spheres.size(); ++i) {
        EXPECT_TRUE(near(returned.spheres[i].position, first.spheres[i].position, 1e-6));
        EXPECT_TRUE(near(returned.spheres[i].velocity, -first.spheres[i].velocity, 1e-6));
    }
}

TEST_F(RunnerTest, SaysSoIfNoCollisionEverComes) {
    scene_ = scene_with("box.periodic=true sphere.position=[1,1,1] sphere.velocity=[1,0,0]");
    start();
    runner_.send(request::NextCollision{});
    const Update update = settled();
    EXPECT_THAT(update.notes, testing::ElementsAre(mentions("No collision")));
    EXPECT_FALSE(update.frame->collision);
}

TEST_F(RunnerTest, ReportsAJam) {
    scene_ = scene_with("box.size=[1,5,5] sphere.position=[0.5,2,2] sphere.velocity=[1,0,0]");
    start();
    step(1);
    const Update update = settled();
    EXPECT_THAT(update.warnings, testing::ElementsAre(mentions("jammed")));
    EXPECT_TRUE(update.stopped);
    runner_.send(request::Seek{0});
    EXPECT_EQ(settled().frame->measurements.wall_collisions, 0);
}

TEST(Runner, WorksWithoutAThreadWhenItsCallerStepsIt) {
    using namespace std::chrono_literals;
    const Scene scene = scene_with("fill.count=200");
    Runner runner(
        1, [] {}, SteppedBy::caller);
    runner.send(request::Open{{{scene}}});
    runner.set_playback(false, 60);
    runner.send(request::Step{2});
    EXPECT_FALSE(runner.has_update());
    while (!runner.has_update()) EXPECT_TRUE(runner.step(1ms)) << "a request is waiting";
    EXPECT_EQ(runner.take().frame->snapshot.time, 0);
    runner.settle();
    EXPECT_TRUE(same_bits(runner.take().frame->snapshot, state_after(scene, 2)));

    runner.set_playback(true, 60);
    ASSERT_TRUE(eventually([&] {
        runner.step(1ms);
        const auto frame = runner.take().frame;
        return frame && frame->snapshot.time > 3;
    }));
}

}  // namespace
}  // namespace carom::test
