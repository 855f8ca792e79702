#include "camera/orbit_camera.hpp"

#include <glm/gtc/quaternion.hpp>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

constexpr Vec2 viewport{800, 600};

OrbitCamera camera_for(const Scene& scene) {
    return {scene, Space(scene), viewport};
}

TEST(OrbitCamera, FramesEveryCornerOfAnyBox) {
    for (int seed = 1; seed <= 30; ++seed) {
        const Scene scene = random_scene(seed, 100);
        const Lens lens = camera_for(scene).lens();
        for (int corner = 0; corner < 8; ++corner) {
            const Space box(scene);
            const Vec3 side{corner & 1, corner >> 1 & 1, corner >> 2};
            const Vec2 pixel = lens.project(box.center() + (side - 0.5) * box.extent(), viewport);
            EXPECT_EQ(clamp(pixel, Vec2{0}, viewport), pixel);
        }
    }
}

TEST(OrbitCamera, PutsUpAgainstGravity) {
    for (const Vec3 gravity : {Vec3{0, 0, -9}, Vec3{3, 0, 0}, Vec3{0, 2, 1}}) {
        const Vec3 seen =
            camera_for({.physics = {.gravity = gravity}}).lens().rotation * normalize(gravity);
        EXPECT_LT(seen.y, -0.6);
    }
    EXPECT_GT(camera_for(scene_with("view.up=z")).lens().rotation[2].y, 0.9);
}

TEST(OrbitCamera, KeepsWhatIsUnderThePointerThereWhenZoomingAndPanning) {
    for (const char* projection : {"perspective", "orthographic"}) {
        OrbitCamera camera = camera_for(scene_with(std::string("view.projection=") + projection));
        const Vec3 point = Vec3{5} + transpose(camera.lens().rotation) * Vec3{2, -3, 0};
        const Vec2 pixel = camera.lens().project(point, viewport);
        const double before = camera.lens().distance;
        camera.zoom(3, pixel);
        EXPECT_NEAR(camera.lens().distance / before, std::pow(0.85, 3), 1e-12);
        EXPECT_LT(distance(camera.lens().project(point, viewport), pixel), 1e-9);
        camera.pan({30, -12});
        EXPECT_LT(distance(camera.lens().project(point, viewport), pixel + Vec2{30, -12}), 1e-9);
    }
}

TEST(OrbitCamera, GlidesAlongTheShortArcAtAnyFrameRate) {
    for (const int frames : {1, 7, 200}) {
        OrbitCamera camera = camera_for(scene_with("view.orientation=[-1,0,0,0]"));
        camera.look_along(Axis::x);
        for (int frame = 0; frame < frames; ++frame)
            camera.advance(OrbitCamera::glide_seconds / 2 / frames);
        EXPECT_TRUE(near(camera.lens().rotation[0], Vec3{1, 0, 1} / std::numbers::sqrt2, 1e-12));
        camera.advance(10);
        EXPECT_FALSE(camera.gliding());
        EXPECT_TRUE(near(camera.lens().rotation[0], {0, 0, 1}, 1e-12));
    }
}

TEST(OrbitCamera, SavesAViewThatReopensTheSame) {
    Scene scene;
    OrbitCamera camera = camera_for(scene);
    camera.set_equalized(true);
    camera.zoom(2, {10, 10});
    camera.look_along(Axis::y);
    camera.store(scene.view);
    camera.advance(10);
    const OrbitCamera reopened = camera_for(scene);
    EXPECT_TRUE(near(reopened.lens().to_view({1, 2, 3}), camera.lens().to_view({1, 2, 3}), 1e-12));
    EXPECT_TRUE(reopened.arcball().equalized());
}

TEST(OrbitCamera, ShowsALargerBoxAtTheSameSize) {
    OrbitCamera camera = camera_for({});
    const Vec2 corner = camera.lens().project(Vec3{10}, viewport);
    const Scene larger = scene_with("box.size=70");
    camera.refit(Space(larger));
    EXPECT_LT(distance(camera.lens().project(Vec3{70}, viewport), corner), 1e-9);
}

TEST(OrbitCamera, GivesTheRayThatProjectsBackOntoItsPixel) {
    for (const char* projection : {"perspective", "orthographic"}) {
        const Pane pane =
            camera_for(scene_with(std::string("view.split=true view.projection=") + projection))
                .pane(1);
        const geometry::Ray ray = pane.ray_through({431, 77});
        for (const double t : {3, 40})
            EXPECT_LT(distance(pane.project(ray.origin + t * ray.direction).value(), {431, 77}),
                      1e-9);
        EXPECT_EQ(pane.project(ray.origin - ray.direction).has_value(),
                  pane.lens.projection == Projection::orthographic);
    }
}

TEST(OrbitCamera, SplitTurnsEachPaneInItsOwnWayUntilEqualizeBringsThemTogether) {
    OrbitCamera camera = camera_for(scene_with("view.orientation=[1,0,0,0] view.split=true"));
    // Each ball has a radius of 180, so half of that is an arc of 30 degrees.
    const auto drag_in = [&](double middle) {
        camera.press({middle, 300});
        camera.drag_to({middle + 90, 300});
        camera.release();
    };
    const auto expect_turns = [&](double left, double right) {
        for (const auto& [pane, degrees] : {std::pair{0, left}, std::pair{1, right}}) {
            const double angle = glm::radians(degrees);
            EXPECT_TRUE(near(camera.pane(pane).lens.rotation[2],
                             {std::sin(angle), 0, std::cos(angle)}, 1e-12));
        }
        EXPECT_NEAR(glm::degrees(camera.angle_between_panes()), left - right, 1e-9);
        EXPECT_EQ(camera.arcball(0).mode(), RotationMode::quaternion);
        EXPECT_EQ(camera.arcball(1).mode(), RotationMode::matrix);
    };
    drag_in(200);
    expect_turns(60, 30);
    camera.set_mode(RotationMode::matrix);
    drag_in(600);
    expect_turns(120, 60);

    camera.set_equalized(true);
    camera.advance(OrbitCamera::glide_seconds / 2);
    expect_turns(120, 90);
    drag_in(200);
    expect_turns(180, 180);

    camera.set_equalized(false);
    drag_in(200);
    expect_turns(240, 210);
    const Lens right = camera.pane(1).lens;
    camera.set_split(false);
    EXPECT_EQ(camera.lens(), right);
    EXPECT_EQ(camera.pane(0).size, viewport);
}

TEST(OrbitCamera, SplitKeepsAWideFlatSceneInEachPane) {
    OrbitCamera camera = camera_for(scene_with("physics.dimensions=2 box.size=[40,10,1]"));
    camera.set_split(true);
    EXPECT_NEAR(camera.pane(1).project({40, 5, 0.5}).value().x, 600 + 0.8 * 200, 1e-9);
}

TEST(OrbitCamera, EqualizingInMidDragJoinsThePanesAndGoesOnTurning) {
    OrbitCamera camera = camera_for(scene_with("view.orientation=[1,0,0,0] view.split=true"));
    camera.press({200 - 90, 300});
    camera.drag_to({200, 300});
    EXPECT_NEAR(glm::degrees(camera.last_drag(1).value().angle), 30, 1e-9);
    camera.set_equalized(true);
    EXPECT_FALSE(camera.last_drag(0) || camera.last_drag(1));
    camera.drag_to({200 + 90, 300});
    for (const std::size_t pane : {0, 1}) {
        EXPECT_TRUE(near(camera.pane(pane).lens.rotation[2], {std::sqrt(0.75), 0, -0.5}, 1e-12));
        EXPECT_NEAR(glm::degrees(camera.last_drag(pane).value().angle), 60, 1e-9);
    }
    camera.look_along(Axis::z);
    EXPECT_FALSE(camera.last_drag(0) || camera.last_drag(1));
}

TEST(OrbitCamera, AResizeInMidDragTurnsNothing) {
    OrbitCamera camera = camera_for({});
    camera.press({400, 300});
    camera.drag_to({500, 300});
    const Mat3 turned = camera.lens().rotation;
    camera.set_viewport({400, 300});
    for (int move = 0; move < 2; ++move) camera.drag_to({500, 300});
    EXPECT_TRUE(near(camera.lens().rotation[2], turned[2], 1e-12));
    EXPECT_TRUE(camera.arcball().drag());
}

}  // namespace
}  // namespace carom::test
