#include "model/motion.hpp"

#include <glm/gtc/quaternion.hpp>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

TEST(Motion, PosesAnObstacleBetweenItsTwoTimesOnly) {
    const Obstacle start{.center = Vec3{1, 2, 3},
                         .velocity = {2, 0, 0},
                         .spin = {0, 0, pi},
                         .shake = Vec3{0, 0.5, 0},
                         .shake_frequency = 1,
                         .moves_from = 1,
                         .moves_until = 1.25};
    EXPECT_EQ(posed_at(start, 0, 1).center, start.center);
    EXPECT_EQ(posed_at(start, 0, 1).rotation.degrees, 0);
    for (const double time : {1.25, 7.0}) {
        const Obstacle later = posed_at(start, 0, time);
        EXPECT_EQ(later.center, (Vec3{1.5, 2.5, 3}));
        EXPECT_NEAR(later.rotation.degrees, 45, 1e-13);
    }
}

TEST(Motion, TurnsATurnedObstacleAboutAnyAxis) {
    Random random(1, Random::places, 0);
    for (int trial = 0; trial < 200; ++trial) {
        const Turn start{random.direction(3), 720 * random.uniform() - 360};
        const Vec3 spin = trial % 4 == 0 ? -start.axis : random.direction(3);
        const double angle = 20 * random.uniform();
        const Vec3 point = random.direction(3);
        const Vec3 expected = glm::angleAxis(angle, spin) *
                              (glm::angleAxis(glm::radians(start.degrees), start.axis) * point);
        EXPECT_LT(distance(quaternion_of(turn_after(start, spin, angle)) * point, expected), 1e-13);
    }
}

TEST(Motion, GivesASurfaceTheVelocityOfItsPointsAndOfItsBelt) {
    const Obstacle start{.center = Vec3{1, 2, 3},
                         .rotation = {{1, 1, 0}, 30},
                         .velocity = {2, 0, -1},
                         .spin = {0.3, -2, 1},
                         .shake = Vec3{0, 0.5, 0.2},
                         .shake_frequency = 0.7};
    const auto corner_at = [&](double time) {
        const Obstacle posed = posed_at(start, 0.3, time);
        return *posed.center + quaternion_of(posed.rotation) * Vec3{1, 1, 1};
    };
    const Vec3 followed = (corner_at(2 + 1e-6) - corner_at(2 - 1e-6)) / 2e-6;
    const Motion motion = Motion::of(start);
    const Vec3 arm = corner_at(2) - *posed_at(start, 0.3, 2).center;
    EXPECT_LT(distance(motion.velocity_at(2) + cross(motion.spin, arm), followed), 1e-8);
    EXPECT_EQ(along_surface({4, 5, 0}, {0, 1, 0}), (Vec3{4, 0, 0}));
}

TEST(Motion, DisplacesWallsButNoPeriodicSide) {
    const Box box{.periodic = {true, false, false}, .shake = Vec3{1, 2, 0}, .shake_frequency = 5};
    EXPECT_EQ(wall_displacement(box, 0.15), (Vec3{0, -2, 0}));
}

TEST(Motion, RefusesKeysThatDoNotGoTogether) {
    const auto refusal = [](const Scene& scene) {
        return error_from([&] { validate_motion(scene); });
    };
    using testing::HasSubstr;
    EXPECT_THAT(refusal({.box = {.shake = Vec3{1}}}), HasSubstr("needs box.shake_frequency"));
    EXPECT_THAT(
        refusal({.box = {.periodic = glm::bvec3{true}, .shake = Vec3{1}, .shake_frequency = 1}}),
        HasSubstr("needs walls"));
    EXPECT_THAT(refusal({.obstacles = {{.moves_from = 2, .moves_until = 1}}}),
                HasSubstr("obstacle.0.moves_until is before"));
    EXPECT_THAT(refusal({.physics = {.dimensions = 2}, .obstacles = {{}, {.spin = {1, 0, 0}}}}),
                HasSubstr("obstacle.1.spin turns it out of the plane"));
    EXPECT_THAT(refusal({.physics = {.dimensions = 2}, .obstacles = {{.belt = {0, 0, 1}}}}),
                HasSubstr("obstacle.0.belt points out of the plane"));
    EXPECT_EQ(refusal({.physics = {.dimensions = 2}, .obstacles = {{.spin = {0, 0, 1}}}}),
              "nothing was thrown");
}

}  // namespace
}  // namespace carom::test
