#include <glm/gtc/quaternion.hpp>

#include "base/random.hpp"
#include "camera/orbit_camera.hpp"
#include "carom/io.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

constexpr Quat no_turn{1, 0, 0, 0};
constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

Quat turn_of(double degrees, Vec3 axis) {
    return angleAxis(glm::radians(degrees), axis);
}

double degrees_between(Quat a, Quat b) {
    return glm::degrees(angle_between(a, b));
}

CameraPath path_between(Quat from, Quat to) {
    return {std::array{Keyframe{0, from}, Keyframe{1, to}}, {}};
}

Quat any_turn(Random& random) {
    return normalize(Quat{random.normal(), random.normal(), random.normal(), random.normal()});
}

TEST(Slerp, IsAQuarterOfTheTurnAQuarterOfTheWay) {
    const Quat end = turn_of(90, y_axis);
    for (const Quat same_end : {end, -end}) {
        const Quat found =
            path_between(no_turn, same_end).at(0.25, Interpolation::slerp).pose.orientation;
        EXPECT_NEAR(degrees_between(found, turn_of(22.5, y_axis)), 0, 1e-12);
    }
}

TEST(Slerp, TurnsByEqualAnglesInEqualStepsAlongTheShorterWay) {
    Random random(1, Random::places);
    for (int trial = 0; trial < 50; ++trial) {
        const Quat from = any_turn(random);
        const Quat to = any_turn(random);
        const double whole = 2 * std::acos(std::abs(dot(from, to)));
        const CameraPath path = path_between(from, to);
        const CameraPath negated = path_between(from, -to);
        const auto at = [](const CameraPath& way, int step) {
            return way.at(step / 8.0, Interpolation::slerp).pose.orientation;
        };
        for (int step = 0; step < 8; ++step) {
            EXPECT_NEAR(angle_between(at(path, step), at(path, step + 1)), whole / 8, 1e-9);
            EXPECT_NEAR(angle_between(at(path, step), at(negated, step)), 0, 1e-9);
            EXPECT_NEAR(path.turning_rate(step / 8.0, Interpolation::slerp), whole, 1e-6);
        }
    }
}

TEST(MatrixEntries, ShrinkXAndZHalfWayThroughAQuarterTurnAboutY) {
    const auto half = path_between(no_turn, turn_of(90, y_axis)).at(0.5, Interpolation::matrix);
    EXPECT_NEAR(length(half.matrix() * x_axis), 0.7071067812, 1e-9);
    EXPECT_NEAR(length(half.matrix() * y_axis), 1, 1e-12);
    EXPECT_NEAR(length(half.matrix() * z_axis), 0.7071067812, 1e-9);
    EXPECT_NEAR(half.scale(), 0.7071067812, 1e-9);
}

TEST(MatrixEntries, ComeWithTheRotationOfTheirPolarDecomposition) {
    Random random(2, Random::places);
    for (int trial = 0; trial < 50; ++trial) {
        const auto sample =
            path_between(any_turn(random), any_turn(random)).at(0.3, Interpolation::matrix);
        // Newton's iteration for the nearest orthogonal matrix.
        Mat3 nearest = sample.matrix();
        for (int i = 0; i < 30; ++i) nearest = (nearest + transpose(inverse(nearest))) / 2.0;
        EXPECT_NEAR(angle_between(quat_cast(nearest), sample.pose.orientation), 0, 1e-9);

        const Pane pane{{sample.matrix(), {1, 2, 3}, 20}, Vec2{0}, {800, 600}};
        const geometry::Ray ray = pane.ray_through({500, 200});
        const Vec2 pixel = pane.project(ray.origin + 15.0 * ray.direction).value();
        EXPECT_NEAR(distance(pixel, Vec2{500, 200}), 0, 1e-6);
    }
}

TEST(EulerAngles, AreYawAboutYThenPitchAboutXThenRollAboutZ) {
    const double a = 0.3;
    const double b = -0.7;
    const double c = 2.1;
    const Quat turn = EulerAngles{a, b, c}.orientation();
    using std::cos, std::sin;
    EXPECT_TRUE(near(turn * z_axis, {sin(a) * cos(b), -sin(b), cos(a) * cos(b)}, 1e-12));
    EXPECT_NEAR((turn * x_axis).y, cos(b) * sin(c), 1e-12);

    Random random(3, Random::places);
    for (int trial = 0; trial < 200; ++trial) {
        const double near_lock = glm::radians(90.0) - std::pow(10, -trial % 17);
        for (const Quat any : {any_turn(random), EulerAngles{a, near_lock, c}.orientation(),
                               EulerAngles{c, -near_lock, b}.orientation()}) {
            EXPECT_NEAR(angle_between(EulerAngles::of(any).orientation(), any), 0, 1e-7);
        }
    }
}

TEST(EulerAngles, LoseAFreedomAtAPitchOfARightAngle) {
    const EulerAngles locked{0.4, glm::radians(90.0), -1};
    EXPECT_TRUE(locked.is_locked());
    // Yaw and roll turn about one axis.
    const Quat turned = angleAxis(0.2, y_axis) * locked.orientation();
    EXPECT_NEAR(angle_between(EulerAngles{0.6, locked.pitch, -1}.orientation(), turned), 0, 1e-12);
    EXPECT_NEAR(angle_between(EulerAngles{0.4, locked.pitch, -1.2}.orientation(), turned), 0,
                1e-12);
    for (const double pitch : {0.0, 0.5, -1.2, locked.pitch}) {
        EXPECT_NEAR(std::abs(determinant(EulerAngles{0.4, pitch, -1}.axles())), std::cos(pitch),
                    1e-12);
    }
}

TEST(EulerAngles, AreMixedOneByOneAndSoTakeADetour) {
    const auto in_degrees = [](double yaw, double pitch, double roll) {
        return EulerAngles{glm::radians(yaw), glm::radians(pitch), glm::radians(roll)}
            .orientation();
    };
    const CameraPath path = path_between(in_degrees(170, 80, 0), in_degrees(-90, -20, 120));
    const Quat half = path.at(0.5, Interpolation::euler).pose.orientation;
    EXPECT_NEAR(degrees_between(half, in_degrees(220, 30, 60)), 0, 1e-9);
    EXPECT_GT(degrees_between(half, path.at(0.5, Interpolation::slerp).pose.orientation), 10);
}

TEST(CameraPath, GoesByTimeWhateverTheOrderAndRestsAtItsEnds) {
    const std::array keyframes{Keyframe{5, turn_of(40, x_axis), Vec3{4}, 40}, Keyframe{1, no_turn},
                               Keyframe{5, turn_of(-70, z_axis)}, Keyframe{6, no_turn}};
    const CameraPath path(keyframes, {.target = Vec3{2}, .distance = 10});
    const auto at = [&](double time) { return path.at(time, Interpolation::slerp).pose; };
    EXPECT_EQ(at(0), (CameraPose{no_turn, Vec3{2}, 10}));
    EXPECT_NEAR(degrees_between(at(3).orientation, turn_of(20, x_axis)), 0, 1e-9);
    EXPECT_TRUE(near(at(3).target, Vec3{3}, 1e-12));
    EXPECT_NEAR(at(3).distance, 20, 1e-12);
    // Two keyframes at one time are a cut.
    EXPECT_NEAR(degrees_between(at(5).orientation, turn_of(-70, z_axis)), 0, 1e-9);
    EXPECT_EQ(at(99), at(0));
    EXPECT_EQ(path.stops()[path.stop_nearest(2.9)].keyframe, 1U);
}

/// Three panes of 400 by 400, so each ball's radius is 180.
class ThreePanes : public testing::Test {
protected:
    ThreePanes() { scene_.view = {.orientation = no_turn, .split = true, .euler = true}; }

    [[nodiscard]] OrbitCamera open() const { return {scene_, Space(scene_), {1200, 400}}; }

    static void drag(OrbitCamera& camera, Vec2 from, Vec2 to) {
        const auto pixel = [](Vec2 pointer) { return Vec2{1000, 200} + Vec2{180, -180} * pointer; };
        camera.press(pixel(from));
        camera.drag_to(pixel(to));
        camera.release();
    }

    static Quat seen_in(const OrbitCamera& camera, std::size_t pane) {
        return quat_cast(camera.pane(pane).lens.rotation);
    }

    Scene scene_;
};

TEST_F(ThreePanes, TheGimbalsFollowAStraightDragAsTheQuaternionDoes) {
    for (const Vec2 to : {Vec2{0.5, 0}, Vec2{0, -0.5}}) {
        OrbitCamera camera = open();
        drag(camera, Vec2{0}, to);
        const Quat expected = turn_of(60, to.x > 0 ? y_axis : x_axis);
        EXPECT_NEAR(degrees_between(seen_in(camera, 0), expected), 0, 1e-9);
        EXPECT_NEAR(degrees_between(seen_in(camera, 2), expected), 0, 1e-9);
    }
}

TEST_F(ThreePanes, InALockTheArcballRollsAsAnywhereElseButTheGimbalsCannot) {
    OrbitCamera camera = open();
    drag(camera, Vec2{0}, {0, -std::sin(glm::radians(44.0))});
    EXPECT_TRUE(camera.angles().value().is_locked()) << "the pitch catches at 90°";

    const Quat locked = turn_of(90, x_axis);
    camera.turn_to(camera.angles().value());
    drag(camera, {1.05, 0},
         1.05 * Vec2{std::cos(glm::radians(15.0)), std::sin(glm::radians(15.0))});
    EXPECT_NEAR(degrees_between(seen_in(camera, 0), turn_of(30, z_axis) * locked), 0, 1e-9);
    EXPECT_NEAR(degrees_between(seen_in(camera, 1), turn_of(15, z_axis) * locked), 0, 1e-9);
    EXPECT_NEAR(degrees_between(seen_in(camera, 2), turn_of(-30, y_axis) * locked), 0, 1e-9);
}

TEST_F(ThreePanes, ReopenEachWithItsOwnView) {
    OrbitCamera camera = open();
    drag(camera, {-0.2, 0.1}, {0.5, 0.4});
    camera.pan({30, -20});
    camera.set_mode(RotationMode::matrix);
    camera.store(scene_.view);
    const Folder folder;
    save_scene(scene_, folder / "a.toml");
    scene_ = load_scene(folder / "a.toml");
    const OrbitCamera reopened = open();
    EXPECT_EQ(reopened.arcball().mode(), RotationMode::matrix);
    for (std::size_t pane = 0; pane < 3; ++pane) {
        EXPECT_GT(degrees_between(seen_in(camera, pane), seen_in(camera, (pane + 1) % 3)), 5);
        EXPECT_NEAR(degrees_between(seen_in(reopened, pane), seen_in(camera, pane)), 0, 1e-9);
        EXPECT_TRUE(near(reopened.pane(pane).lens.target, camera.pane(pane).lens.target, 1e-12));
    }

    camera.set_split(false);
    camera.store(scene_.view);
    EXPECT_NEAR(degrees_between(scene_.view.orientation.value(), seen_in(reopened, 1)), 0, 1e-9);
    EXPECT_FALSE(scene_.view.matrix_orientation || scene_.view.euler_target);
}

TEST_F(ThreePanes, PlayTheKeyframesEachInItsOwnWayUntilADragTakesOver) {
    scene_.keyframes = {{0, no_turn}, {2, turn_of(90, y_axis)}};
    OrbitCamera camera = open();
    for (int frame = 0; frame < 10; ++frame) camera.advance(0.1);
    EXPECT_NEAR(degrees_between(seen_in(camera, 0), turn_of(45, y_axis)), 0, 1e-9);
    EXPECT_NEAR(length(camera.pane(1).lens.rotation[0]), std::sqrt(0.5), 1e-9);
    EXPECT_NEAR(glm::degrees(camera.angles().value().yaw), 45, 1e-9);

    scene_.view.paused = true;
    camera.follow(scene_);
    EXPECT_FALSE(camera.moving());
    scene_.view.paused = false;
    camera.follow(scene_);
    EXPECT_TRUE(camera.moving());

    drag(camera, Vec2{0}, {0.5, 0});
    camera.advance(5);
    EXPECT_NEAR(degrees_between(seen_in(camera, 0), turn_of(105, y_axis)), 0, 1e-9);
    EXPECT_NEAR(determinant(camera.pane(1).lens.rotation), 1, 1e-12);
}

}  // namespace
}  // namespace carom::test
