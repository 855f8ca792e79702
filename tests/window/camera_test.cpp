#include <glm/gtc/quaternion.hpp>

#include "window/desktop.hpp"

namespace carom::test {
namespace {

/// The panel and the bars leave a viewport of 832 by 800, so the ball's radius is 360.
class WindowCamera : public Desktop {
protected:
    static constexpr glm::ivec2 center{736, 438};
    static constexpr glm::ivec2 half_right{736 + 180, 438};

    void open_level(const std::string& more = "", int height = 882) {
        open(
            "gas --paused --set view.plot=none --set fill.count=50 --set view.distance=40 "
            "--set view.orientation=[1,0,0,0] --size 1152x" +
            std::to_string(height) + more);
        EXPECT_EQ(bounds_of("viewport"), (glm::dvec4{320, 38, 1152, height - 44}));
    }

    static void expect_turned(const Scene& saved, double degrees, Vec3 axis) {
        const Quat turn = saved.view.orientation.value_or(Quat{0, 0, 0, 0});
        EXPECT_NEAR(std::abs(dot(turn, angleAxis(glm::radians(degrees), axis))), 1, 1e-12)
            << "turned by " << glm::degrees(angle(turn));
    }
};

TEST_F(WindowCamera, QuaternionModeTurnsByTwiceTheArc) {
    open_level();
    drag(center, half_right);
    const Scene saved = quit();
    expect_turned(saved, 60, {0, 1, 0});
    EXPECT_EQ(saved.view.rotation, RotationMode::quaternion);
}

TEST_F(WindowCamera, MatrixModeTurnsByTheArc) {
    open_level();
    click("matrix");
    drag(center, center - glm::ivec2{0, 180});
    const Scene saved = quit();
    expect_turned(saved, 30, {-1, 0, 0});
    EXPECT_EQ(saved.view.rotation, RotationMode::matrix);
    EXPECT_FALSE(saved.view.equalize);
}

TEST_F(WindowCamera, TheCheckboxSwitchesToMatrixAndDoublesItsTurn) {
    open_level();
    click("equalize");
    drag(center, half_right);
    const Scene saved = quit();
    expect_turned(saved, 60, {0, 1, 0});
    EXPECT_EQ(saved.view.rotation, RotationMode::matrix);
    EXPECT_TRUE(saved.view.equalize);
}

TEST_F(WindowCamera, KeysSwitchModesAndHiddenPanelsGiveTheBallTheWholeWindow) {
    open_level("", 800);
    xdotool("key h m");
    drag({576, 400}, {576 + 180, 400});
    xdotool("key e");
    drag({576, 400}, {576 + 180, 400});
    xdotool("key m o");
    drag({576, 400}, {576 + 180, 400});
    const Scene saved = quit();
    expect_turned(saved, 30 + 60 + 60, {0, 1, 0});
    EXPECT_FALSE(saved.view.panels);
    EXPECT_EQ(saved.view.projection, Projection::orthographic);
}

TEST_F(WindowCamera, ADragThatStartsOnAPanelNeverMovesIt) {
    open_level();
    drag({200, 875}, center);
    drag(place_of("shown.energy"), center, 3);
    drag(place_of("view.speed.slider"), {1130, 438});
    move_to({200, 875});
    xdotool("click 4");
    const Scene saved = quit();
    expect_turned(saved, 0, {0, 1, 0});
    EXPECT_EQ(saved.view.distance, 40);
    EXPECT_EQ(saved.view.target, Vec3{8});
    EXPECT_EQ(saved.view.speed, 100);
}

TEST_F(WindowCamera, NoCardCoversABallOfTheSplitView) {
    open_level(" --set view.split=true");
    for (const char* widget : {"shown.energy", "title"})
        EXPECT_LE(bounds_of(widget)[2], bounds_of("viewport")[0]) << widget;
}

TEST_F(WindowCamera, ADragThatLeavesTheWindowEndsAtTheRim) {
    open_level(" --set view.rotation=matrix");
    drag(center, {1700, 438});
    move_to({600, 100});
    expect_turned(quit(), 90, {0, 1, 0});
}

TEST_F(WindowCamera, PansZoomsAndLooksAlongAnAxis) {
    open_level();
    drag(center, center + glm::ivec2{100, 0}, 3);
    move_to(center);
    xdotool("click --repeat 2 4 key 1");
    const Scene saved = quit();
    // At a distance of 40, the 800 pixels of the viewport span 24.
    EXPECT_TRUE(near(saved.view.target.value_or(Vec3{0}), {8 - 3, 8, 8}, 1e-9));
    EXPECT_NEAR(defined(saved.view.distance), 40 * 0.85 * 0.85, 1e-9);
    expect_turned(saved, -90, {0, 1, 0});
}

TEST_F(WindowCamera, DrawsTheBallAndTheArcOnlyWhileDragging) {
    open_level(" --set fill.count=0");
    xdotool("mousemove 736 438 mousedown 1 mousemove 916 438");
    const Image dragging = screenshot();
    xdotool("mouseup 1");
    const Image released = screenshot();
    EXPECT_GT(dragging.at(826, 438).r, 220);
    EXPECT_GT(dragging.at(736 - 255, 438 - 255).b + dragging.at(736 - 254, 438 - 255).b, 150);
    EXPECT_LT(released.at(826, 438).r, 100);
    EXPECT_LT(released.at(736 - 255, 438 - 255).b, 50);
}

}  // namespace
}  // namespace carom::test
