#include "carom/io.hpp"
#include "window/table.hpp"

namespace carom::test {
namespace {

using WindowLaboratory = Table;

TEST_F(WindowLaboratory, RewindsAcrossAnEditAndPlaysOnIntoTheSameFuture) {
    open_table("[[fill]]\ncount = 20\n");
    xdotool("key Right Right Up Right Right");
    wait_for("shown.added_energy");
    drag(place_of("timeline", 0.9), place_of("timeline", 0.25));
    wait_for("shown.added_energy", false);
    xdotool("key Home Right Right Right Right Right Left");
    const Scene rewound = quit();
    EXPECT_EQ(rewound.time, 2);

    open_table("[[fill]]\ncount = 20\n");
    xdotool("key Right Right Up Right Right");
    EXPECT_TRUE(same_bits(state_after(rewound, 0), state_after(quit(), 0)));
    EXPECT_NEAR(defined(Simulation(rewound).measure().temperature), 1.25, 1e-12);
}

TEST_F(WindowLaboratory, PicksASphereEditsItAndStopsOnItsCollision) {
    open_table(two_discs);
    click_at(2.4, 5);
    wait_for("sphere.mass");
    click_at(2.6, 5);
    wait_for("sphere.mass", false);
    click_at(6.5, 6);
    type_into("sphere.radius", "-1");
    wait_for("warning");
    type_into("sphere.mass", "3");
    click("collision");
    wait_for("collision.closer");
    const Scene saved = quit();
    EXPECT_EQ(saved.view.selected, saved.spheres.at(1).id);
    // They touch 0.8 apart along x. The heavy one gets half the normal speed, which is 0.8.
    EXPECT_NEAR(saved.time, 3.7, 1e-12);
    EXPECT_TRUE(near(saved.spheres[1].velocity, 0.4 * Vec3{0.8, 0.6, 0}, 1e-12));
}

TEST_F(WindowLaboratory, LookingCloserGoesAlongToTheNextCollision) {
    open_table("[[sphere]]\nposition = [5, 4, 5]\nvelocity = [1, 0, 0]\n");
    click("collision");
    click("collision.closer");
    click("collision");
    xdotool("sleep 1");
    const Scene saved = quit();
    // Out to the high wall, and back to the low one.
    EXPECT_NEAR(saved.time, 4.5 + 9, 1e-12);
    EXPECT_TRUE(near(saved.view.target.value(), {0, 4, 5}, 1e-12));
}

TEST_F(WindowLaboratory, OrbitsAroundASphereAfterADoubleClick) {
    open_table(two_discs);
    move_to(pixel(2, 5));
    xdotool("click --repeat 2 --delay 0 1 key Right");
    const Scene saved = quit();
    EXPECT_TRUE(near(saved.view.target.value(), {2.5, 5, 5}, 1e-12));
    EXPECT_EQ(saved.view.orientation, (Quat{1, 0, 0, 0}));
}

TEST_F(WindowLaboratory, AddsMovesThrowsAndDeletesSpheresAndUndoesADragAtOnce) {
    open_table(two_discs);
    click("tool.move");
    drag(pixel(2, 5), pixel(3.5, 2));
    drag(pixel(6.5, 5.6), pixel(8, 7.1));
    xdotool("key ctrl+z Escape Escape a");
    wait_for("sphere.mass", false);
    drag(pixel(5, 8), pixel(3.5, 8));
    wait_for("sphere.mass");
    xdotool("key t");
    drag(pixel(6.5, 5.6), pixel(6.5, 2));
    xdotool("key Escape");
    click_at(3.5, 2);
    xdotool("key Delete ctrl+z ctrl+y");
    click("undo");
    const Scene saved = quit();
    ASSERT_EQ(saved.spheres.size(), 3);
    EXPECT_TRUE(near(saved.spheres[0].position, {3.5, 2, 5}, 1e-9));
    EXPECT_EQ(saved.spheres[1].position, (Vec3{6.5, 5.6, 5}));
    EXPECT_TRUE(near(saved.spheres[2].position, {5, 8, 5}, 1e-9));
    // Half a second of playback is 15 units of time.
    EXPECT_TRUE(near(saved.spheres[1].velocity, Vec3{0, -3.6, 0} / 15.0, 1e-9));
    EXPECT_TRUE(near(saved.spheres[2].velocity, Vec3{-1.5, 0, 0} / 15.0, 1e-9));
}

TEST_F(WindowLaboratory, TheInspectorGetsOutOfTheWayOfAThrow) {
    open_table(two_discs);
    click("tool.throw");
    move_to(pixel(2, 5));
    xdotool("mousedown 1");
    wait_for("sphere.mass");
    move_to(pixel(5, 5));
    wait_for("sphere.mass", false);
    xdotool("mouseup 1");
    wait_for("sphere.mass");
    EXPECT_TRUE(near(quit().spheres[0].velocity, Vec3{3, 0, 0} / 15.0, 1e-9));
}

TEST_F(WindowLaboratory, AddsMovesTurnsAndDeletesObstaclesWithoutARestart) {
    open_table(two_discs);
    xdotool("key Right");
    click("tool.obstacle");
    click("tool.obstacle.ball");
    click_at(2, 8);
    wait_for("obstacle.radius");
    click("tool.obstacle");
    click("tool.obstacle.block");
    drag(pixel(5, 8), pixel(5, 2));
    type_into("obstacle.size.y", "1.25");
    type_into("obstacle.name", "shelf");
    // It can be picked once it is drawn, which a screenshot shows.
    ASSERT_TRUE(eventually([&] {
        const Image image = screenshot();
        const auto color = [&](double y) { return image.at(pixel(6.5, y).x, pixel(6.5, y).y).g; };
        return std::abs(color(2.55) - color(3.5)) > 20;
    }));
    click("tool.turn");
    drag(pixel(6.5, 2), pixel(6.5, 3.5));
    xdotool("key v");
    click_at(2, 8);
    click("inspector.delete");
    const Scene saved = quit();
    EXPECT_EQ(saved.time, 0.5);
    ASSERT_EQ(saved.obstacles.size(), 1);
    EXPECT_TRUE(near(saved.obstacles[0].center.value(), {5, 2, 5}, 1e-9));
    EXPECT_EQ(saved.obstacles[0].size.value().y, 1.25);
    EXPECT_EQ(saved.obstacles[0].name, "shelf");
    EXPECT_EQ(saved.obstacles[0].rotation.axis, (Vec3{0, 0, 1}));
    EXPECT_EQ(saved.obstacles[0].rotation.degrees, 45);
}

TEST_F(WindowLaboratory, AsksBeforeEditsAreLostThenSavesAndReopensTheState) {
    open_table(two_discs);
    xdotool("key Right b");
    wait_for_title("table.toml (edited)");
    click("presets");
    click("preset.cradle");
    click("unsaved.save");
    wait_for("save.offer");
    wait_for("save.name");
    xdotool("key Return");
    wait_for_title(load_scene("cradle").title);

    xdotool("key space ctrl+o");
    wait_for("open.name");
    xdotool("type table-state.toml");
    xdotool("key Return");
    wait_for_title("table-state.toml");
    const Scene saved = quit();
    EXPECT_EQ(saved.time, 0.5);
    EXPECT_EQ(saved.spheres.at(0).position, (Vec3{2.5, 5, 5}));
    EXPECT_EQ(saved.spheres.at(0).velocity.x, -1);
    EXPECT_EQ(saved.view.distance, 15);
}

TEST_F(WindowLaboratory, SavesALessonThatWasSetUpInTheWindowUnderItsOwnTitle) {
    open_table(two_discs);
    click_at(6.5, 5.6);
    type_into("sphere.mass", "3");
    xdotool("key n");
    wait_for("collision.closer");
    xdotool("key ctrl+s");
    wait_for("save.name");
    type_into("save.title", "Lesson");
    click("save.scene");
    wait_for_title("Lesson");
    const Scene lesson = load_scene(folder_ / "table.toml");
    EXPECT_EQ(lesson.title, "Lesson");
    EXPECT_EQ(lesson.time, 0);
    EXPECT_EQ(lesson.spheres.at(0).position, (Vec3{2, 5, 5}));
    EXPECT_EQ(lesson.spheres.at(1).mass, 3);
}

TEST_F(WindowLaboratory, KeepsTheSceneIfAFileFailsAndAsksBeforeQuitting) {
    folder_.write("a ##%s%n.toml", "[box]\nsise = 3\n");
    open_table(two_discs, false);
    xdotool("key b ctrl+o");
    click("open.entry.1");  // After the folder of the preferences.
    click("open.confirm");
    wait_for("open.problem");
    xdotool("key Escape");
    wait_for_title("table.toml (edited)");
    xdotool("key ctrl+q");
    click("unsaved.cancel");
    wait_for("unsaved.cancel", false);
    xdotool("key ctrl+q");
    click("unsaved.discard");
    EXPECT_EQ(viewer_->wait().status, 0);
}

TEST_F(WindowLaboratory, PlaysATrajectoryAndSimulatesFromOneOfItsFrames) {
    std::string dump;
    for (int frame = 0; frame < 5; ++frame) {
        dump += "ITEM: TIMESTEP\n" + std::to_string(frame) +
                "\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n0 10\n"
                "ITEM: ATOMS id x y z vy radius c_##%s\n42 " +
                std::to_string(frame + 3) + " 5 5 1 0.5 7\n";
    }
    folder_.write("film.dump", dump);
    open("film.dump --paused");
    click("timeline", 0.75);
    xdotool("key Left");
    // Only in frame 2 is the sphere in the middle.
    ASSERT_TRUE(eventually([&] {
        move_to(place_of("viewport"));
        xdotool("click 1");
        return shows("sphere.mass");
    }));
    const Scene shown = quit();
    EXPECT_EQ(shown.view.selected, 42);
    EXPECT_EQ(Simulation(shown).snapshot().spheres.at(0).position, Vec3{5});

    open("film.dump --paused --frame -1");
    click("simulate");
    wait_for("file.back");
    screenshot();
    const Particle moved = Simulation(quit()).snapshot().spheres.at(0);
    EXPECT_EQ(moved.position.x, 7);
    EXPECT_NE(moved.position.y, 5);
}

}  // namespace
}  // namespace carom::test
