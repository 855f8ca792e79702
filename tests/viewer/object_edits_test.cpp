#include <fmt/format.h>

#include "support/files.hpp"
#include "support/scenes.hpp"
#include "viewer/state/names.hpp"
#include "viewer/state/new_objects.hpp"
#include "viewer/state/object_edits.hpp"

namespace carom::test {
namespace {

class ObjectEdits : public testing::Test {
protected:
    void start(const std::string& settings) {
        session_.emplace(Document{{scene_with(settings + " view.paused=true")}},
                         Viewport{.size = Vec2{500}}, 1, [] {});
        session_->settle();
    }

    const Snapshot& settled() {
        session_->settle();
        return session_->frame()->snapshot;
    }

    const Snapshot& after_frames(int frames) {
        for (int i = 0; i < frames; ++i) session_->playback.step();
        return settled();
    }

    /// A tetrahedron with three edges of that length at a corner.
    std::filesystem::path tetrahedron(double corner, double side) {
        return folder_.write(
            "part.obj", fmt::format("v {0} {0} {0}\nv {1} {0} {0}\nv {0} {1} {0}\nv {0} {0} {1}\n"
                                    "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                                    corner, corner + side));
    }

    Folder folder_;
    std::optional<Session> session_;
};

TEST_F(ObjectEdits, EveryKindIsAddedWithoutARestartAndSelectedAndThenRunsInEitherDimension) {
    for (const char* scene :
         {"physics.dimensions=2", "box.packing=0.004 physics.gravity=[0,0,-1]"}) {
        for (const NewObjectEntry& entry : new_object_entries()) {
            SCOPED_TRACE(fmt::format("{} in {}", entry.id, scene));
            start(std::string("fill.count=8 fill.radius=0.2 ") + scene);
            const double time = after_frames(1).time;
            add_object(*session_, entry.kind, Space(settled()).center());
            const Snapshot& now = settled();
            EXPECT_EQ(now.time, time);
            EXPECT_EQ(
                now.obstacles.size() + now.sensors.size() + now.inlets.size() + now.outlets.size(),
                1);
            ASSERT_TRUE(session_->selection.entry());
            EXPECT_EQ(
                entry_label(session_->scene(), *session_->selection.entry()).substr(0, 4),
                std::string(entry.kind == NewObject::wedge ? "Solid" : entry.label).substr(0, 4));
            EXPECT_GT(after_frames(2).time, time);
            delete_selected(*session_);
            EXPECT_FALSE(session_->selection.entry());
        }
    }
}

TEST_F(ObjectEdits, AMeshInOtherUnitsIsFittedToTheBoxAndOneThatLiesInItStays) {
    start("fill.count=3");
    add_mesh(*session_, tetrahedron(500, 200));
    const Obstacle fitted = settled().obstacles.at(0);
    EXPECT_NEAR(200 * fitted.scale, 7, 0.2);
    EXPECT_TRUE(near(fitted.center.value() + 600 * fitted.scale, Vec3{5}, 1e-9));
    start("fill.count=3");
    add_mesh(*session_, tetrahedron(1, 4));
    EXPECT_EQ(settled().obstacles.at(0).scale, 1);
    EXPECT_EQ(settled().obstacles.at(0).center.value_or(Vec3{0}), Vec3{0});
    EXPECT_THAT(error_from([&] { add_mesh(*session_, folder_.write("empty.stl", "")); }),
                mentions("empty.stl"));
    EXPECT_EQ(settled().obstacles.size(), 1);
}

TEST_F(ObjectEdits, EditingAMovingObstacleLeavesItWhereItIsAndKeepsItsStart) {
    start(
        "fill.count=1 view.speed=30 obstacle.center=[2,5,5] obstacle.size=1 "
        "obstacle.velocity=[1,0,0]");
    const double time = after_frames(4).time;
    Obstacle shown = obstacle_at(*session_, 0);
    EXPECT_NEAR(shown.center->x, 2 + time, 1e-9);
    shown.size = Vec3{0.5};
    set_obstacle(*session_, 0, shown);
    EXPECT_NEAR(settled().obstacles[0].center->x, 2 + time, 1e-9);
    EXPECT_EQ(session_->scene().obstacles[0].center->x, 2);
}

TEST_F(ObjectEdits, AStirringObstacleStrikesASphereAtTwiceItsOwnSpeed) {
    start("sphere.position=[4,5,5] view.speed=10 obstacle.center=[2,5,5] obstacle.size=[1,4,4]");
    after_frames(1);
    // A tenth of a second of playback is one unit of time.
    stir(*session_, 0, {3.5, 5, 5});
    const Snapshot& now = after_frames(8);
    EXPECT_TRUE(near(now.obstacles[0].center.value(), {3.5, 5, 5}, 1e-6));
    EXPECT_TRUE(near(now.spheres[0].velocity, {3, 0, 0}, 0.02));
}

TEST_F(ObjectEdits, APushedPistonArrivesAndNoLongerHoldsAPressure) {
    start("fill.count=20 fill.radius=0.1 view.speed=30 box.pressure=0.02 box.wall_speed=0.001");
    push_piston(*session_, 8);
    EXPECT_FALSE(session_->scene().box.pressure);
    EXPECT_NEAR(after_frames(30).box.size.x, 8, 1e-9);
    EXPECT_GT(defined(session_->frame()->measurements.temperature), 1.05);
}

TEST_F(ObjectEdits, ASelectedSphereGoesWithAnOutletAndComesBackWithARewind) {
    start(
        "sphere.position=[2,5,5] sphere.velocity=[1,0,0] sphere.1.position=[2,2,2] view.speed=30 "
        "outlet.region=[[3,4,4],[6,6,6]]");
    const std::int64_t id = settled().spheres[0].id;
    session_->selection.select_sphere(id);
    ASSERT_EQ(after_frames(4).spheres.size(), 1);
    EXPECT_TRUE(session_->selection.empty());
    session_->playback.seek(0);
    settled();
    ASSERT_TRUE(session_->selection.sphere());
    EXPECT_EQ(session_->selection.sphere()->id, id);
}

TEST(PlainNames, AnObjectGoesByItsKindWithItsNameOrElseItsNumberFromOne) {
    const Scene scene{.obstacles = {{.name = "shelf"}, {.removed_at = 2}}, .inlets = {{}}};
    EXPECT_EQ(entry_label(scene, {"obstacle", 0}), "Block: shelf");
    EXPECT_EQ(entry_label(scene, {"obstacle", 1}), "Gate 2");
    EXPECT_EQ(entry_label(scene, {"inlet", 0}), "Inlet");
}

}  // namespace
}  // namespace carom::test
