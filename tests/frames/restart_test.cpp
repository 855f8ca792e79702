#include "frames/live_run.hpp"
#include "support/both_solvers.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

class Restart : public InEachSolver {
protected:
    LiveRun& start(const std::string& settings) {
        scene_ = scene(settings);
        return run_.emplace(scene_, EngineOptions{.threads = 1});
    }
    void go(double time) {
        while (!run_->go_to(time)) continue;
    }
    void change(const SphereUpdate& update) { run_->edit(UpdateSpheres{{update}}); }

    static constexpr const char* pair =
        "sphere.0.position=[2,5,5] sphere.0.velocity=[1,0,0] sphere.1.position=5";
    Scene scene_;
    std::optional<LiveRun> run_;
};

INSTANTIATE_TEST_SUITE_P(, Restart, solver_names);

TEST_P(Restart, KeepsAllThatWasDoneBeforeTheClockMoved) {
    LiveRun& run = start("fill.count=20 fill.radius=0.2");
    change({.id = 3, .position = Vec3{1}, .mass = 7});
    change({.id = 3, .position = Vec3{2}, .velocity = Vec3{0, 4, 0}});
    run.edit(ScaleTemperature{4});
    run.edit(AddSpheres{{{.position = Vec3{9}, .radius = 0.3, .mass = 2}}});
    run.edit(RemoveSpheres{{5}});
    const Snapshot arranged = run.snapshot();
    for (int again = 0; again < 2; ++again) {
        go(1);
        run.restart();
        EXPECT_TRUE(same_bits(run.snapshot(), arranged));
        EXPECT_THAT(run.take_notes(), testing::IsEmpty());
        EXPECT_EQ(run.read({}).measurements.added_energy, 0);
        EXPECT_NE(run.read({}).sphere_edit, 0) << "the scene still does not hold them";
    }
}

TEST_P(Restart, KeepsWhatSpheresWereMadeIntoLaterButNotTheirLaterMotion) {
    LiveRun& run = start("fill.count=20 fill.radius=0.2");
    Snapshot expected = run.snapshot();
    go(1);
    change({.id = 3, .velocity = Vec3{9}, .radius = 0.1, .mass = 7});
    run.edit(ReverseMotion{});
    run.edit(RemoveSpheres{{20}});
    run.restart();
    expected.spheres[2].radius = 0.1;
    expected.spheres[2].mass = 7;
    expected.spheres.pop_back();
    EXPECT_TRUE(same_bits(run.snapshot(), expected));
    EXPECT_THAT(run.take_notes(), testing::ElementsAre(mentions("motion", "Undo")));
}

TEST_P(Restart, AnAddedSphereKeepsItsEditsWhenTheCountGivesItAnotherId) {
    LiveRun& run = start("fill.count=5 fill.radius=0.2");
    go(1);
    run.edit(AddSpheres{{{.position = Vec3{9}, .radius = 0.3, .mass = 2}}});
    change({.id = 6, .velocity = Vec3{1, 2, 3}, .mass = 8});
    change({.id = 5, .mass = 3});
    for (const double count : {10, 2}) {
        run.edit(SetKey{"fill.0.count", {count}});
        const std::vector<Particle> spheres = run.snapshot().spheres;
        ASSERT_EQ(spheres.size(), count + 1);
        EXPECT_EQ(spheres.back().velocity, (Vec3{1, 2, 3}));
        EXPECT_EQ(std::ranges::count(spheres, 8, &Particle::mass), 1);
        EXPECT_EQ(std::ranges::count(spheres, 3, &Particle::mass), count == 10 ? 1 : 0);
    }
}

TEST_P(Restart, AKeyThatIsSetAfterAnEditWinsOverIt) {
    LiveRun& run = start("fill.count=5 fill.radius=0.2");
    change({.id = 2, .velocity = Vec3{1}, .radius = 0.4, .mass = 7});
    run.edit(ScaleTemperature{4});
    run.edit(SetKey{"fill.0.mass", {3.0}});
    run.edit(SetKey{"fill.0.temperature", {2.0}});
    run.edit(SetKey{"fill.0.radius", {0.3}});
    const Particle sphere = run.snapshot().spheres.at(1);
    EXPECT_EQ(sphere.mass, 3);
    EXPECT_EQ(sphere.radius, 0.3);
    EXPECT_EQ(sphere.velocity, Vec3{1});
}

TEST_P(Restart, AListedSceneTakesTheEditsIntoItselfAndUndoGoesBack) {
    LiveRun& run = start(pair);
    go(3);
    change({.id = 2, .mass = 3});
    const Snapshot before = run.snapshot();
    run.restart();
    EXPECT_EQ(run.scene()->spheres.at(1).mass, 3);
    EXPECT_EQ(run.scene()->spheres.at(0).position, (Vec3{2, 5, 5}));
    EXPECT_EQ(run.read({}).sphere_edit, 0);
    ASSERT_TRUE(run.undo());
    EXPECT_TRUE(same_bits(run.snapshot(), before));
}

TEST_P(Restart, StepsAndUndoReturnToTheCollisionThatWasShown) {
    LiveRun& run = start(pair);
    while (!run.go_to_collision({}, 100)) continue;
    const Snapshot struck = run.snapshot();
    for (const int frames : {-1, 1, -7}) {
        for (int i = 0; i < std::abs(frames); ++i)
            go(run.frames_from(run.position(), frames < 0 ? -1 : 1, 1));
        EXPECT_FALSE(run.is_on_collision());
        go(run.frames_from(run.position(), -frames, 1));
        ASSERT_TRUE(run.is_on_collision()) << frames;
        EXPECT_NEAR(run.read({}).collision->time, 2, 1e-9);
        EXPECT_TRUE(same_bits(run.snapshot(), struck));
    }
    run.edit(SetKey{"physics.friction", {0.5}});
    EXPECT_FALSE(run.is_on_collision());
    ASSERT_TRUE(run.undo());
    EXPECT_TRUE(run.is_on_collision());
    go(4);
    EXPECT_TRUE(same_bits(run.snapshot(), state_after(scene_, 4)));
}

}  // namespace
}  // namespace carom::test
