#include "carom/io.hpp"
#include "io/presets.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"
#include "viewer/state/lesson_parts.hpp"
#include "viewer/state/sliders.hpp"
#include "viewer/state/valves.hpp"
#include "viewer/state/walls.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

class Lessons : public testing::Test {
protected:
    void start(Scene scene) {
        scene.view.paused = true;
        session_.emplace(Document{{std::move(scene)}}, Viewport{.size = Vec2{500}}, 1, [] {});
        session_->settle();
        sliders_.emplace(*session_);
    }

    const Frame& settled() {
        session_->settle();
        return *session_->frame();
    }

    /// From here on, averages are those of this time alone.
    const Measurements& after(double duration) {
        settled();
        session_->editor.apply({ScaleTemperature{1}});
        session_->editor.view().speed = 60 * duration;
        session_->playback.step();
        return settled().measurements;
    }

    Control control(const std::string& path) {
        return find_control(path, session_->scene()).value();
    }
    Slider slider(const std::string& path) { return sliders_->find(control(path)).value(); }
    void set(const std::string& path, double value) {
        session_->editor.begin_gesture();
        sliders_->set(control(path), value);
    }

    /// Takes a slider to each end, and undoes that.
    void expect_sound_ends(const Control& one) {
        const std::optional<Slider> own = sliders_->find(one);
        if (!own) return;
        EXPECT_EQ(own->idle_because, "") << one.path();
        EXPECT_LT(own->scale.least, own->scale.greatest) << one.path();
        for (const double share : {0, 1}) {
            const double end = own->scale.value_at(share);
            const std::uint64_t before = session_->editor.revision();
            set(one.path(), own->whole ? std::round(end) : end);
            settled();
            const auto& complaint = session_->editor.complaint();
            ASSERT_FALSE(complaint) << one.path() << " = " << end << ": " << complaint->message;
            const Slider moved = slider(one.path());
            EXPECT_NEAR(moved.goal.value_or(moved.value), end, 1e-6 * std::abs(end)) << one.path();
            if (session_->editor.revision() != before) session_->send(request::Undo{});
            settled();
        }
    }

    std::optional<Session> session_;
    std::optional<Sliders> sliders_;
};

TEST_F(Lessons, EveryPresetHasAFewControlsThatWorkFromEndToEnd) {
    for (const std::string_view name : preset_names()) {
        SCOPED_TRACE(name);
        Scene scene = load_scene(name);
        for (Fill& fill : scene.fills) fill.count = std::min<std::int64_t>(fill.count, 108);
        ASSERT_TRUE(scene.view.controls && scene.view.readouts);
        EXPECT_LE(scene.view.controls->size(), 7);
        EXPECT_EQ(lesson_controls(scene), scene.view.controls);
        start(scene);
        for (const std::string& path : *scene.view.controls) {
            // Placing the most that fit is tried below.
            if (path.ends_with(".count") || is_valve(path)) continue;
            for (const Control& one : controls_in_use(control(path), scene)) expect_sound_ends(one);
        }
    }
}

TEST_F(Lessons, NoSliderOfTheSetUpEndsInAnError) {
    for (const char* settings :
         {"fill.count=60 box.size=7", "fill.count=2 box.size=[3,40,3]",
          "fill.count=100 box.size=20 physics.dimensions=2",
          "fill.count=108 fill.arrangement=fcc box.periodic=true box.packing=0.58",
          "fill.count=30 fill.arrangement=fcc box.size=[6,7,9]",
          "box.size=9 fill.count=20 fill.region=[0,[4,4,10]] fill.1.count=50 sphere.position=8",
          "fill.count=40 box.size=7 obstacle.center=3.5 obstacle.size=[4,4,7]"}) {
        SCOPED_TRACE(settings);
        start(scene_with(settings));
        for (const char* path : {"fill.count", "fill.radius", "box.packing", "fill.mass",
                                 "fill.temperature", "physics.gravity"})
            expect_sound_ends(control(path));
        if (!session_->scene().box.periodic.x) expect_sound_ends(control("box.wall_speed"));
    }
}

TEST_F(Lessons, TwoBallsShowNoPressureAndNoPairCorrelation) {
    for (const Scene& scene : {load_scene("headon"), scene_with("fill.count=2")}) {
        EXPECT_THAT(lesson_plots(scene, 2), ElementsAre(Plot::energy, Plot::momentum, Plot::path));
        EXPECT_THAT(lesson_readouts(scene, 2), Not(Contains("pressure")));
    }
    EXPECT_THAT(lesson_plots(load_scene("gas"), 1000), Contains(Plot::rdf));
}

TEST_F(Lessons, RestitutionStandsForTheMaterialsThatOverrideIt) {
    const auto rows_of = [](const Scene& scene) {
        std::vector<std::string> paths;
        for (const Control& one : controls_in_use({KeyRef::at("physics.restitution")}, scene))
            paths.push_back(one.path());
        return paths;
    };
    EXPECT_THAT(rows_of(load_scene("drop")),
                testing::AllOf(testing::SizeIs(5), Not(Contains("physics.restitution"))));
    EXPECT_THAT(rows_of(load_scene("billiards")),
                ElementsAre("material.0.restitution", "physics.restitution"));
    EXPECT_THAT(rows_of(scene_with("fill.count=1 material.name=unused material.restitution=0")),
                ElementsAre("physics.restitution"));
}

TEST_F(Lessons, DoublingTheCountDoublesThePressure) {
    start(scene_with("fill.count=100 fill.radius=0.01"));
    const double before = defined(after(1).pressure);
    set("fill.count", 200);
    EXPECT_NEAR(defined(after(1).pressure), 2 * before, 0.01 * before);
}

TEST_F(Lessons, GravitysRangeDoesNotDependOnThePlaybackSpeed) {
    for (const std::string speed : {" view.speed=0.01", " view.speed=50"}) {
        start(scene_with("sphere.position=5 physics.gravity=[0,-9.81,0]" + speed));
        EXPECT_EQ(slider("physics.gravity").scale.greatest, 30);
        start(scene_with("sphere.position=5" + speed));
        EXPECT_EQ(slider("physics.gravity").scale.greatest, 10);
    }
}

TEST_F(Lessons, ANewSizeNeverCostsTheSceneItsPiston) {
    start(
        scene_with("fill.count=20 box.size=[30,12,12] box.target_size=[8,12,12] box.wall_speed=1"));
    EXPECT_EQ(slider("box.target_size").value, 30 * 144);
    EXPECT_EQ(slider("box.target_size").goal, 8 * 144);
    resize_box(*session_, 0, 15);
    settled();
    resize_box(*session_, 1, 10);
    EXPECT_EQ(settled().snapshot.box.size, (Vec3{15, 10, 12}));
    EXPECT_EQ(session_->saver.scene_to_save().box.target_size, (Vec3{8, 10, 12}));

    EXPECT_NEAR(after(2).volume, 13 * 120, 1e-9);
    resize_box(*session_, 0, 14);
    EXPECT_NEAR(after(5).volume, 14 * 120, 1e-9);
    session_->playback.restart();
    EXPECT_EQ(settled().snapshot.box.size.x, 15);
    EXPECT_EQ(settled().snapshot.box.target_size, (Vec3{14, 10, 12}));
}

TEST_F(Lessons, TheVolumeOfAPackedBoxIsThatOfTheSlider) {
    start(scene_with("fill.count=20 box.packing=0.01 box.wall_speed=1"));
    set("box.target_size", 800);
    EXPECT_NEAR(after(10).volume, 800, 1e-6);
}

TEST_F(Lessons, DraggingTheTemperatureEndsAtItsValueThoughFramesLag) {
    start(scene_with("fill.count=50"));
    for (const double temperature : {2, 3, 4}) set("box.temperature", temperature);
    EXPECT_NEAR(defined(settled().measurements.temperature), 4, 1e-12);
    EXPECT_FALSE(is_held(*session_, Held::temperature));
    hold(*session_, Held::temperature, true);
    set("box.temperature", 2);
    EXPECT_NEAR(defined(settled().measurements.temperature), 2, 1e-12);
    EXPECT_EQ(session_->scene().box.temperature, 2);
}

TEST_F(Lessons, AtAHeldPressureTheVolumeFollowsTheTemperature) {
    start(scene_with("fill.count=400 fill.radius=0.02 box.wall_speed=0.3"));
    hold(*session_, Held::temperature, true);
    hold(*session_, Held::pressure, true);
    EXPECT_EQ(session_->scene().box.pressure, 0.4);
    settled();
    EXPECT_FALSE(is_held(*session_, Held::volume));
    set("box.temperature", 2);
    after(300);
    double mean = 0;
    for (int look = 0; look < 10; ++look) mean += after(50).volume / 10;
    EXPECT_NEAR(mean, 2000, 150);

    hold(*session_, Held::volume, true);
    const double held = settled().measurements.volume;
    EXPECT_FALSE(is_held(*session_, Held::pressure));
    EXPECT_EQ(after(20).volume, held);
}

TEST_F(Lessons, ThePumpAddsMoreOfTheSameGasAndTheVentLetsItOut) {
    start(scene_with("fill.count=200 fill.radius=0.05 fill.mass=3 fill.temperature=5"));
    open_valve(*session_, "pump", sliders_->opened());
    EXPECT_TRUE(is_valve_open(session_->scene(), "pump"));
    const Measurements pumped = after(8);
    EXPECT_NEAR(static_cast<double>(pumped.spheres), 400, 1);
    EXPECT_NEAR(defined(pumped.temperature), 5, 0.5);
    EXPECT_EQ(settled().snapshot.spheres.back().mass, 3);
    close_valve(*session_, "pump");
    EXPECT_EQ(after(2).spheres, pumped.spheres);

    open_valve(*session_, "vent", sliders_->opened());
    const std::int64_t left = after(20).spheres;
    EXPECT_LT(left, 300);
    close_valve(*session_, "vent");
    EXPECT_EQ(after(2).spheres, left);
    session_->playback.restart();
    EXPECT_EQ(after(2).spheres, 200);
}

TEST_F(Lessons, AVentComesBackWhereItWasInABoxThatAPackingScales) {
    start(scene_with("fill.count=20 box.packing=0.001 outlet.name=vent outlet.region=[0,2]"));
    const Vec3 seen = settled().snapshot.outlets.at(0).region.high;
    ASSERT_GT(seen.x, 4);
    close_valve(*session_, "vent");
    ASSERT_TRUE(settled().snapshot.outlets.empty());
    open_valve(*session_, "vent", sliders_->opened());
    EXPECT_TRUE(near(settled().snapshot.outlets.at(0).region.high, seen, 1e-12));
}

TEST_F(Lessons, AnAuthorsChoicesCountAsUnsavedUntilTheyAreSaved) {
    start(load_scene("headon"));
    session_->editor.view().trails = true;
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    session_->editor.view().units["length"] = "cm";
    EXPECT_TRUE(session_->saver.has_unsaved_edits());
    const Folder folder;
    session_->saver.save_scene(folder / "mine.toml");
    EXPECT_FALSE(session_->saver.has_unsaved_edits());
    EXPECT_EQ(load_scene(folder / "mine.toml").view.units.at("length"), "cm");
}

}  // namespace
}  // namespace carom::test
