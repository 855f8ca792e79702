#include "viewer/state/session.hpp"

#include "carom/io.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "viewer/dialogs/folder_listing.hpp"
#include "viewer/state/edits.hpp"
#include "viewer/state/keyframes.hpp"
#include "viewer/state/new_objects.hpp"
#include "viewer/state/object_edits.hpp"

namespace carom::test {
namespace {

class SessionTest : public testing::Test {
protected:
    void start(Document document) {
        document.loaded.scene.view.paused = true;
        session_.emplace(std::move(document), Viewport{.size = Vec2{500}}, 1, [] {});
        session_->settle();
    }
    void start(const std::string& settings) { start(Document{{scene_with(settings)}}); }

    const Snapshot& settled() {
        session_->settle();
        return session_->frame()->snapshot;
    }

    std::string notices() {
        std::string all;
        for (const Notice& notice : session_->notices.shown()) all += notice.text + "\n";
        return all;
    }

    /// Frame k has one sphere, at x = k + 1, which moves along y.
    Document trajectory(int frames, const std::string& lattice = "20 0 0 0 20 0 0 0 20") {
        std::string text;
        for (int frame = 0; frame < frames; ++frame) {
            text += "1\nLattice=\"" + lattice +
                    "\" Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1\nX " +
                    std::to_string(frame + 1) + " 5 5 0 1 0 0.5\n";
        }
        folder_.write("film.xyz", text);
        return open_document(folder_ / "film.xyz");
    }

    Folder folder_;
    std::optional<Session> session_;
};

TEST_F(SessionTest, RestartingKeepsAnEditOfASphereAndSaysWhenItDropsAPush) {
    start("fill.count=1");
    const Particle first = settled().spheres.at(0);
    session_->playback.step();
    update_sphere(*session_, {.id = first.id, .mass = 3});
    session_->playback.restart();
    EXPECT_EQ(settled().spheres.at(0).mass, 3);
    EXPECT_EQ(notices(), "");
    EXPECT_TRUE(session_->saver.has_unsaved_edits());
    session_->playback.step();
    update_sphere(*session_, {.id = first.id, .velocity = Vec3{9}});
    session_->playback.restart();
    EXPECT_EQ(settled().spheres.at(0).velocity, first.velocity);
    EXPECT_THAT(notices(), mentions("Home"));
}

TEST_F(SessionTest, ListedSpheresThatAreEditedBeforeTheStartBecomeTheScene) {
    start("sphere.0.position=2 sphere.0.velocity=[1,0,0] sphere.1.position=5");
    session_->editor.begin_gesture();
    // With no frame between them, the later edits know nothing of the first.
    update_sphere(*session_, {.id = 1, .mass = 3});
    session_->editor.set("physics.friction", {0.5});
    session_->playback.restart();
    session_->playback.step();
    EXPECT_EQ(settled().spheres.at(0).mass, 3);
    EXPECT_EQ(session_->frame()->measurements.added_energy, 0);
    EXPECT_EQ(notices(), "");
    session_->saver.save_scene(folder_ / "lesson.toml");
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    const Scene saved = load_scene(folder_ / "lesson.toml");
    EXPECT_EQ(saved.spheres.at(0).mass, 3);
    EXPECT_EQ(saved.spheres.at(0).position, Vec3{2});
    EXPECT_EQ(saved.physics.friction, 0.5);

    session_->editor.begin_gesture();
    update_sphere(*session_, {.id = 2, .mass = 7});
    session_->playback.restart();
    EXPECT_EQ(settled().spheres.at(1).mass, 7);
    session_->send(request::Undo{});
    session_->send(request::Undo{});
    EXPECT_EQ(settled().spheres.at(0).mass, 1);
    EXPECT_FALSE(session_->scene().spheres.at(0).mass);
}

TEST_F(SessionTest, ABoxIsResizedAtOnceBeforeTheStartAndLaterByItsWalls) {
    start("sphere.position=2");
    session_->editor.set("box.size", {20.0});
    EXPECT_EQ(settled().box.size, Vec3{20});
    EXPECT_EQ(notices(), "");
    session_->playback.step();
    settled();
    session_->editor.set("box.size", {30.0});
    EXPECT_EQ(settled().box.size, Vec3{20});
    EXPECT_THAT(notices(), mentions("walls move"));
}

TEST_F(SessionTest, ASearchForACollisionThatNeverComesLeavesTheClockAlone) {
    start("sphere.position=2 view.speed=60");
    session_->playback.step(2);
    session_->playback.step(-1);
    session_->playback.run_to_collision();
    EXPECT_EQ(settled().time, 1);
    EXPECT_EQ(session_->frame()->timeline.end, 2);
    EXPECT_THAT(notices(), mentions("No collision"));
}

TEST_F(SessionTest, ThePanelsSceneFollowsRewindingAndUndo) {
    start("fill.count=20 view.speed=60");
    session_->playback.step();
    session_->editor.set("physics.friction", {0.5});
    session_->playback.step();
    session_->editor.view().trails = true;
    session_->playback.seek(0.5);
    settled();
    EXPECT_EQ(session_->scene().physics.friction, 0);
    session_->playback.seek(HUGE_VAL);
    EXPECT_EQ(settled().time, 2);
    EXPECT_EQ(session_->scene().physics.friction, 0.5);
    session_->send(request::Undo{});
    EXPECT_EQ(settled().time, 1);
    EXPECT_EQ(session_->scene().physics.friction, 0);
    EXPECT_TRUE(session_->scene().view.trails);
}

TEST_F(SessionTest, UndoTakesBackChangesOfTheKeyframesBeforeAnEarlierEdit) {
    start("fill.count=20");
    const auto times = [&] {
        std::vector<double> all;
        for (const CameraPath::Stop& stop : session_->camera.path().stops())
            all.push_back(stop.time);
        return all;
    };
    session_->editor.set("physics.friction", {0.5});
    keep_view(*session_);
    keep_view(*session_);
    retime_keyframe(*session_, 5);
    remove_keyframe(*session_);
    session_->undo();
    EXPECT_THAT(times(), testing::ElementsAre(0, 5));
    session_->undo();
    EXPECT_THAT(times(), testing::ElementsAre(0, 2));
    session_->redo();
    EXPECT_THAT(times(), testing::ElementsAre(0, 5));
    for (int step = 0; step < 3; ++step) session_->undo();
    EXPECT_THAT(times(), testing::IsEmpty());
    EXPECT_EQ(settled().physics.friction, 0.5);
    session_->undo();
    EXPECT_EQ(settled().physics.friction, 0);

    keep_view(*session_);
    session_->editor.set("physics.friction", {0.2});
    session_->undo();
    EXPECT_EQ(settled().physics.friction, 0);
    EXPECT_THAT(times(), testing::ElementsAre(0));
}

TEST_F(SessionTest, KnowsWhichEditsAreUnsaved) {
    start("fill.count=20");
    session_->playback.step();
    session_->editor.set("view.speed", {3.0});
    settled();
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    session_->editor.set("physics.friction", {0.5});
    EXPECT_TRUE(session_->saver.has_unsaved_edits());
    session_->playback.seek(0);
    settled();
    EXPECT_TRUE(session_->saver.has_unsaved_edits()) << "the edit still lies ahead";
    session_->send(request::Undo{});
    settled();
    EXPECT_FALSE(session_->saver.has_unsaved_edits());

    reverse_motion(*session_);
    settled();
    session_->saver.save_scene(folder_ / "recipe.toml");
    EXPECT_TRUE(session_->saver.has_unsaved_edits()) << "a recipe does not hold edited spheres";
    EXPECT_THAT(error_from([&] { session_->saver.save_state(folder_ / "recipe.toml"); }),
                mentions("a recipe, with a state"));
    folder_.write("state.toml.part", "left by a kill");
    session_->saver.save_state(folder_ / "state.toml");
    EXPECT_THAT(notices(), mentions("state.unfinished-1.toml"));
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    EXPECT_TRUE(same_bits(state_after(load_scene(folder_ / "state.toml"), 0), settled()));
}

TEST_F(SessionTest, SavesAndOpensAWholeRun) {
    const std::string gas = "fill.count=50 box.size=5 box.temperature=3";
    start(gas);
    for (int steps = 0; steps < 20; ++steps) session_->playback.step();
    const double time = settled().time;
    session_->saver.save_state(folder_ / "run.carom");
    start(open_document(folder_ / "run.carom"));
    EXPECT_EQ(settled().time, time);
    EXPECT_GT(session_->frame()->engine->measure(settled()).wall_collisions, 0);
    for (int steps = 0; steps < 20; ++steps) session_->playback.step();
    EXPECT_GT(settled().time, time);
    EXPECT_TRUE(same_bits(settled(), state_after(scene_with(gas), settled().time)));
}

TEST_F(SessionTest, AnEditThatIsStillOnItsWayIsSavedButALaterOneIsNot) {
    start("fill.count=20");
    session_->editor.set("physics.friction", {0.5});
    session_->saver.save_scene(folder_ / "recipe.toml");
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    session_->playback.restart();
    settled();
    EXPECT_EQ(load_scene(folder_ / "recipe.toml").physics.friction, 0.5);
    session_->saver.save_scene(folder_ / "recipe.toml");
    session_->playback.restart();
    settled();
    EXPECT_FALSE(session_->saver.has_unsaved_edits()) << "a restart is no edit";

    session_->editor.set("physics.friction", {0.2});
    session_->saver.save_scene(folder_ / "recipe.toml");
    session_->editor.begin_gesture();
    session_->editor.set("physics.friction", {0.3});
    settled();
    EXPECT_TRUE(session_->saver.has_unsaved_edits());
}

TEST_F(SessionTest, ARefusedEditOfTheFirstSceneBeforeItRunsLeavesThatScene) {
    session_.emplace(
        Document{{scene_with("fill.count=20 view.paused=true")}}, Viewport{.size = Vec2{500}}, 1,
        [] {}, SteppedBy::caller);
    session_->editor.set("fill.0.radius", {4.0});
    EXPECT_EQ(settled().spheres.size(), 20);
    EXPECT_EQ(session_->scene().fills.at(0).radius.greatest, 0.5);
    EXPECT_EQ(session_->editor.complaint().value().path, "fill.0.radius");

    session_->playback.step();
    session_->step_runner(std::chrono::seconds(10));
    session_->receive();
    EXPECT_GT(session_->frame()->snapshot.time, 0);
}

TEST_F(SessionTest, ASceneThatCannotStartLeavesAllAsItWas) {
    start("fill.count=20 title=old");
    reverse_motion(*session_);
    const Snapshot before = settled();
    session_->open({{scene_with("fill.count=9000 title=new view.trails=true"), "crowded.toml"}});
    EXPECT_TRUE(same_bits(settled(), before));
    EXPECT_EQ(session_->scene().title, "old");
    EXPECT_FALSE(session_->scene().view.trails);
    EXPECT_TRUE(session_->frame()->timeline.can_undo);
    EXPECT_THAT(notices(), mentions("crowded.toml", "no room"));
}

TEST_F(SessionTest, OpensAnotherSceneOnItsOwnView) {
    start("fill.count=20");
    const std::uint64_t run = session_->frame()->run;
    session_->editor.set("physics.friction", {0.5});
    session_->open({{scene_with("fill.count=7 view.plot=energy view.distance=77"), "next"}});
    EXPECT_EQ(settled().spheres.size(), 7);
    EXPECT_NE(session_->frame()->run, run);
    EXPECT_EQ(session_->scene().physics.friction, 0);
    EXPECT_EQ(session_->scene().view.plot, Plot::energy);
    EXPECT_EQ(session_->camera.lens().distance, 77);
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
}

TEST_F(SessionTest, NamesAControlThatMatchesNoEntryOfItsList) {
    Scene scene = scene_with("sphere.position=5 material.name=steel");
    scene.view.controls = std::vector<std::string>{"pump", "seed", "material.steel.friction",
                                                   "sphere.0.mass", "fill.count"};
    start(Document{{scene}});
    EXPECT_EQ(notices(), "");
    scene.view.controls = std::vector<std::string>{"material.stel.friction", "sphere.1.mass"};
    session_->open(Document{{scene}});
    settled();
    EXPECT_THAT(notices(), mentions("material.stel.friction", "sphere.1.mass"));
    start(Document{{scene}});
    EXPECT_THAT(notices(), mentions("material.stel.friction", "sphere.1.mass"));
}

TEST_F(SessionTest, ObstaclesStayWhereTheyAreSeenInABoxThatAPackingScales) {
    start("fill.count=20 box.packing=0.002 obstacle.center=2 obstacle.size=1");
    const Obstacle seen = settled().obstacles.at(0);
    ASSERT_GT(seen.center.value().x, 3);
    session_->playback.step();
    const double time = settled().time;
    add_object(*session_, NewObject::ball, Vec3{12});
    const Snapshot& now = settled();
    EXPECT_EQ(now.time, time);
    EXPECT_EQ(now.obstacles.at(0).center, seen.center);
    EXPECT_EQ(now.obstacles.at(1).center, Vec3{12});
}

TEST_F(SessionTest, SoDoTheyAroundImportedSpheres) {
    Scene scene = scene_with("box.packing=0.0001");
    scene.imported = {.file = "one.xyz",
                      .particles = std::make_shared<std::vector<Particle>>(
                          1, Particle{.position = Vec3{1}, .id = 1})};
    start(Document{{scene}});
    ASSERT_GT(settled().box.size.x, 15);
    add_object(*session_, NewObject::ball, Vec3{12});
    EXPECT_TRUE(near(settled().obstacles.at(0).center.value(), Vec3{12}, 1e-12));
    EXPECT_EQ(session_->scene().box.packing, 0.0001);
}

TEST_F(SessionTest, TheCameraGoesAlongWithAFollowedSphere) {
    start("sphere.position=2 sphere.velocity=[1,2,0] view.speed=60");
    session_->selection.select_sphere(settled().spheres[0].id);
    session_->selection.follow();
    session_->playback.step();
    settled();
    session_->pass_time(1);
    EXPECT_TRUE(near(session_->camera.lens().target, {3, 4, 2}, 1e-12));
}

TEST_F(SessionTest, PlaysAFileToItsEndAndSimulatesFromAnyFrame) {
    start(trajectory(4));
    session_->playback.toggle_pause();
    session_->send();
    ASSERT_TRUE(eventually([&] {
        session_->receive();
        return session_->scene().view.paused;
    }));
    EXPECT_EQ(settled().spheres.at(0).position.x, 4);
    reverse_motion(*session_);
    EXPECT_THAT(notices(), mentions("Simulate from here"));

    session_->playback.step(-2);
    session_->send(request::SimulateFromHere{});
    session_->playback.step(60);
    EXPECT_TRUE(near(settled().spheres.at(0).position, {2, 6, 5}, 1e-12));
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    session_->send(request::ReturnToFile{});
    EXPECT_EQ(settled().spheres.at(0).position, (Vec3{2, 5, 5}));
    EXPECT_TRUE(session_->plays_a_file());
}

TEST_F(SessionTest, SimulatesAFileOfOneFrameIfItCan) {
    start(trajectory(1));
    EXPECT_TRUE(session_->can_edit());
    session_->open(trajectory(1, "20 0 0 5 20 0 0 0 20"));
    EXPECT_TRUE(settled().tilted_box);
    EXPECT_TRUE(session_->plays_a_file());
    EXPECT_THAT(notices(), mentions("not simulated", "tilted"));
}

TEST_F(SessionTest, AsksForTheRadiusThatAFileLacksUntilItGetsOneThatFits) {
    folder_.write("bare.xyz", "2\nLattice=\"9 0 0 0 9 0 0 0 9\"\nX 3 4 4\nX 6 4 4\n");
    start(open_document(folder_ / "bare.xyz"));
    EXPECT_TRUE(session_->plays_a_file());
    const auto question = [&] { return std::exchange(session_->radius_question, {}).value(); };
    EXPECT_EQ(question().suggestions.at(0).radius, 1.5);

    session_->playback.simulate_from_here(20);
    settled();
    EXPECT_TRUE(session_->plays_a_file());
    EXPECT_NE(question().problem, "");
    session_->playback.simulate_from_here();
    settled();
    EXPECT_EQ(question().problem, "") << "the refused radius is forgotten";

    session_->playback.simulate_from_here(0.25);
    EXPECT_EQ(settled().spheres.at(1).radius, 0.25);
    EXPECT_TRUE(session_->can_edit());
    EXPECT_FALSE(session_->radius_question);
}

TEST(Edits, TurnsComposeAndCentringMovesNothing) {
    const Obstacle twice = turned(turned({}, {0, 0, 1}, 30), {0, 0, 1}, 170);
    EXPECT_EQ(twice.rotation.degrees, -160);
    // A quarter turn about x, then one about y, permutes the axes.
    const Turn both = turned(turned({}, {1, 0, 0}, 90), {0, 1, 0}, 90).rotation;
    EXPECT_NEAR(both.degrees, 120, 1e-12);
    EXPECT_TRUE(near(both.axis, Vec3{1, 1, -1} / std::sqrt(3), 1e-15));

    const Obstacle moved = centered({.shape = ObstacleShape::convex,
                                     .points = {{4, 0, 0}, {8, 0, 0}, {4, 4, 0}, {4, 0, 4}},
                                     .rotation = {{0, 0, 1}, 90}});
    EXPECT_TRUE(near(moved.center.value(), {-1, 5, 1}, 1e-14));
    EXPECT_EQ(moved.points[0], Vec3{-1});
}

TEST(FolderListing, PutsFoldersFirstAndNumbersInOrder) {
    Folder folder;
    for (const char* name : {"dump.1000", "dump.200", "B ##%s.csv", ".hidden", "a.toml"})
        folder.write(name, "12345");
    create_directory(folder / "runs");
    std::vector<std::string> names;
    for (const FolderEntry& entry : list_folder(folder.path())) names.push_back(entry.name);
    EXPECT_THAT(names,
                testing::ElementsAre("runs", "a.toml", "B ##%s.csv", "dump.200", "dump.1000"));
    EXPECT_THAT(error_from([&] { return list_folder(folder / "gone"); }), mentions("cannot read"));
}

}  // namespace
}  // namespace carom::test
