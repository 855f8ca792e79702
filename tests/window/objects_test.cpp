#include "window/table.hpp"

namespace carom::test {
namespace {

class WindowObjects : public Table {
protected:
    void add(const std::string& kind, double x, double y) {
        click("tool.obstacle");
        click("tool.obstacle." + kind);
        click_at(x, y);
    }
};

TEST_F(WindowObjects, EscapeClosesAMenuOrAListBeforeItDropsTheSelection) {
    open_table(two_discs);
    click_at(2, 5);
    click("tool.obstacle");
    wait_for("tool.obstacle.ball");
    xdotool("key Escape");
    wait_for("tool.obstacle.ball", false);
    click("sphere.material");
    wait_for("sphere.material.0");
    xdotool("key Escape");
    wait_for("sphere.material.0", false);
    EXPECT_TRUE(quit().view.selected);
}

TEST_F(WindowObjects, AddsAFunnelSetsItMovingAndAddsAndDragsAnInletAndAnOutlet) {
    open_table(two_discs);
    add("funnel", 5, 2);
    type_into("obstacle.radius.high", "2.5");
    type_into("obstacle.length", "1.5");
    click("fold.motion");
    type_into("obstacle.removed_at", "7");
    type_into("obstacle.shake.x", "0.25");
    add("inlet", 2, 8);
    type_into("inlet.rate", "4");
    add("outlet", 5, 8);
    wait_for("outlet.name");
    screenshot();  // It can be picked once it is drawn.
    drag(pixel(2, 8), pixel(2, 6.5));
    const Scene saved = quit();
    const Obstacle& funnel = saved.obstacles.at(0);
    EXPECT_TRUE(funnel.hollow);
    EXPECT_EQ(funnel.high_radius, 2.5);
    EXPECT_EQ(funnel.length, 1.5);
    EXPECT_EQ(funnel.shake, (Vec3{0.25, 0, 0}));
    EXPECT_EQ(funnel.removed_at, 7);
    EXPECT_EQ(saved.inlets.at(0).rate, 4);
    const auto middle = [](const Region& r) { return (r.low + r.high) / 2.0; };
    EXPECT_TRUE(near(middle(saved.inlets[0].region), {2, 6.5, 5}, 0.02));
    EXPECT_TRUE(near(middle(saved.outlets.at(0).region), {5, 8, 5}, 0.02));
}

TEST_F(WindowObjects, AMeshThatIsPickedJoinsTheSceneAtItsScaleAndABadOneIsNamed) {
    folder_.write("a.obj", "v 0 0 0\n");
    folder_.write("b.obj",
                  "v 0 0 0\nv 200 0 0\nv 0 200 0\nv 0 0 200\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    open_table(two_discs);
    click("tool.obstacle");
    click("tool.obstacle.mesh");
    wait_for("open.name");
    xdotool("type a.obj");
    xdotool("key Return");
    wait_for("open.problem");
    xdotool("key Escape ctrl+o");
    wait_for("open.problem", false);
    wait_for("open.name");
    xdotool("type b.obj");
    xdotool("key Return");
    type_into("obstacle.scale", "0.01");
    const Scene saved = quit();
    EXPECT_EQ(saved.spheres.size(), 2);
    EXPECT_EQ(saved.obstacles.at(0).scale, 0.01);
    EXPECT_TRUE(near(saved.obstacles[0].center.value(), Vec3{4}, 1e-9));
}

TEST_F(WindowObjects, ThePistonFollowsItsHandleAndTheWallsCanBeShaken) {
    open_table(
        "[box]\nsize = [7, 10, 10]\norigin = [1.5, 0, 0]\n[[fill]]\ncount = 9\nradius = 0.2\n");
    click("tool.obstacle");
    click("tool.obstacle.walls");
    click("view.piston.walls");
    click("inspector.close");
    wait_for("piston.handle");
    screenshot();
    drag(place_of("piston.handle"), place_of("piston.handle") - (pixel(3, 5) - pixel(1.5, 5)));
    // At the default wall speed, that takes 30 frames.
    xdotool("key --repeat 32 Right");
    click("tool.obstacle");
    click("tool.obstacle.walls");
    type_into("box.shake.walls.y", "0.1");
    const Scene saved = quit();
    EXPECT_NEAR(saved.box.size.x, 5.5, 0.02);
    EXPECT_EQ(saved.box.shake, (Vec3{0, 0.1, 0}));
    EXPECT_EQ(saved.view.orientation, (Quat{1, 0, 0, 0}));
}

TEST_F(WindowObjects, AnObstacleThatIsDraggedWhileTheScenePlaysStirs) {
    open_table(
        "[[sphere]]\nposition = [5, 5, 5]\n[[obstacle]]\ncenter = [2, 5, 5]\nsize = [1, 4, 1]\n");
    xdotool("key g space");
    move_to(pixel(2, 5));
    xdotool("mousedown 1");
    wait_for("obstacle.name");
    move_to(pixel(5, 5));
    wait_for("shown.added_energy");
    ASSERT_TRUE(eventually([&] {
        const glm::ivec2 arrived = pixel(5.3, 6.8);
        return screenshot().at(arrived.x, arrived.y).b > 100;
    }));
    xdotool("mouseup 1");
    // A jump would only have pushed it aside.
    EXPECT_GT(std::abs(quit().spheres.at(0).velocity.x), 0.5);
}

TEST_F(WindowObjects, HeatingChangesTheColoursUntilRefitIsPressed) {
    open_table("[[sphere]]\nposition = [5, 5, 5]\nvelocity = [1, 0, 0]\nradius = 1\n");
    xdotool("key Right");
    const auto color = [&] { return screenshot().at(pixel(5.25, 5).x, pixel(5.25, 5).y); };
    ASSERT_TRUE(
        eventually([&] { return screenshot().at(pixel(6.3, 5).x, pixel(6.3, 5).y).r > 80; }));
    const Rgba cool = color();
    xdotool("key Up Up Up Up Up");
    wait_for("legend.refit");
    EXPECT_GT(color().g, cool.g + 30);
    click("legend.refit");
    wait_for("legend.refit", false);
    EXPECT_NEAR(color().g, cool.g, 3);
}

}  // namespace
}  // namespace carom::test
