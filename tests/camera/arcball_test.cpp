#include "carom/arcball.hpp"

#include <glm/gtc/quaternion.hpp>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

struct Mode {
    RotationMode mode;
    bool equalized;
    double arcs;
};

constexpr std::array modes{Mode{RotationMode::matrix, false, 1},
                           Mode{RotationMode::matrix, true, 2},
                           Mode{RotationMode::quaternion, false, 2}};

Arcball arcball_in(const Mode& mode) {
    Arcball arcball;
    arcball.set_mode(mode.mode);
    arcball.set_equalized(mode.equalized);
    return arcball;
}

void drag(Arcball& arcball, Vec2 from, Vec2 to) {
    arcball.press(from);
    arcball.drag_to(to);
    arcball.release();
}

void expect_turned(const Arcball& arcball, Quat expected, double tolerance) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 unit = Mat3{1}[axis];
        EXPECT_TRUE(near(arcball.matrix() * unit, expected * unit, tolerance));
        EXPECT_TRUE(near(arcball.orientation() * unit, expected * unit, tolerance));
    }
}

TEST(Arcball, TurnsByTheArcOrTwiceTheArcAsItsModeSays) {
    struct Case {
        Vec2 from, to;
        Vec3 axis;
        double degrees;
    };
    const double wide = std::sqrt(3) / 2;
    for (const auto& [from, to, axis, degrees] :
         {Case{{0, 0}, {0.5, 0}, {0, 1, 0}, 30}, Case{{0, 0}, {0, 0.5}, {-1, 0, 0}, 30},
          Case{{0, 0}, {3, 4}, {-0.8, 0.6, 0}, 90},
          Case{{0.6, 0}, {0, 0.6}, {-0.624695, -0.624695, 0.468521}, 50.208181},
          Case{{-wide, 0}, {wide, 0}, {0, 1, 0}, 120}, Case{{2, 0}, {-2, 2}, {0, 0, 1}, 135},
          Case{{1, 0}, {-1, 0}, {0, 0, 1}, 180}, Case{{0.3, 0.4}, {0.3, 0.4}, {0, 0, 1}, 0},
          Case{{7, 1}, {7, 1}, {0, 0, 1}, 0}}) {
        for (const Mode& mode : modes) {
            SCOPED_TRACE(testing::Message() << degrees << " degrees, times " << mode.arcs);
            Arcball arcball = arcball_in(mode);
            arcball.press(from);
            arcball.drag_to(to);
            expect_turned(arcball, angleAxis(glm::radians(degrees * mode.arcs), normalize(axis)),
                          1e-6);
            EXPECT_NEAR(glm::degrees(arcball.drag().value_or(Arcball::Drag{}).angle),
                        degrees * mode.arcs, 2e-6);
        }
    }
}

TEST(Arcball, MeasuresADragFromItsStartAndMultipliesOnTheLeft) {
    const Quat start = angleAxis(glm::radians(90.0), Vec3{1, 0, 0});  // Looking straight down.
    for (const Mode& mode : modes) {
        Arcball arcball = arcball_in(mode);
        arcball.set_orientation(start);
        arcball.press({0, 0});
        arcball.drag_to({-0.4, 0.7});
        for (int degree = 1; degree <= 10; ++degree)
            arcball.drag_to({std::sin(glm::radians(1.0 * degree)), 0});
        arcball.release();
        arcball.drag_to({0.9, 0});
        expect_turned(arcball, angleAxis(glm::radians(10 * mode.arcs), Vec3{0, 1, 0}) * start,
                      1e-12);
    }
}

TEST(Arcball, IsStillARotationAfterAMillionDrags) {
    for (const Mode& mode : modes) {
        Arcball arcball = arcball_in(mode);
        Random random(1, Random::places);
        const auto pointer = [&] {
            return Vec2{random.uniform(-1.2, 1.2), random.uniform(-1.2, 1.2)};
        };
        for (int i = 0; i < 1'000'000; ++i) drag(arcball, pointer(), pointer());
        const Mat3 product = transpose(arcball.matrix()) * arcball.matrix();
        for (int axis = 0; axis < 3; ++axis) EXPECT_TRUE(near(product[axis], Mat3{1}[axis], 1e-9));
        EXPECT_NEAR(determinant(arcball.matrix()), 1, 1e-9);
    }
}

TEST(Arcball, NeverMovesWhenSwitchedEvenInMidDrag) {
    Arcball arcball;
    drag(arcball, {0.1, 0.2}, {-0.5, 0.6});
    arcball.press({0, 0});
    arcball.drag_to({0.3, 0.1});
    const Quat before = arcball.orientation();
    arcball.set_equalized(true);
    EXPECT_EQ(arcball.mode(), RotationMode::matrix);
    arcball.set_equalized(false);
    arcball.drag_to({0.3, 0.1});
    expect_turned(arcball, before, 1e-14);
    arcball.set_mode(RotationMode::quaternion);
    expect_turned(arcball, before, 1e-14);
}

TEST(Arcball, SpansNineTenthsOfTheViewportsShorterSide) {
    EXPECT_EQ(Arcball::pointer_at({400 + 270, 300}, {800, 600}), (Vec2{1, 0}));
    EXPECT_EQ(Arcball::pointer_at({200, 500 - 90}, {400, 1000}), (Vec2{0, 0.5}));
}

}  // namespace
}  // namespace carom::test
