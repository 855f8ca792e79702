#include "sim/engine.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

constexpr int columns_in_row = 16;
constexpr int balls_in_column = 8;
constexpr int ball_count = columns_in_row * columns_in_row * balls_in_column;
constexpr double column_spacing = 1.05;

/// Columns of balls, so near one another that they are one island, and yet do not touch.
Engine columns_at_rest(const std::string& settings, int threads = 1) {
    Scene scene = scene_with(
        "box.size=[17,14,17] physics.gravity=[0,-9.81,0] physics.restitution=0.5 " + settings);
    for (int i = 0; i < ball_count; ++i) {
        const glm::ivec3 place{i / balls_in_column % columns_in_row, i % balls_in_column,
                               i / balls_in_column / columns_in_row};
        scene.spheres.push_back({.position = Vec3{0.6, 0.5, 0.6} +
                                             Vec3(place) * Vec3{column_spacing, 1, column_spacing},
                                 .mass = 1});
    }
    Engine engine(scene, {.threads = threads});
    engine.advance_to(2);
    return engine;
}

/// Above the first column.
void drop_a_ball(Engine& engine) {
    const std::vector<Command> add{
        AddSpheres{{{.position = {0.6, balls_in_column + 2.5, 0.6}, .radius = 0.5, .mass = 1}}}};
    engine.apply(add);
}

std::ptrdiff_t count_moving(const Engine& engine) {
    return std::ranges::count_if(engine.snapshot().spheres, [](const Particle& sphere) {
        return length(sphere.velocity) > 1e-12;
    });
}

/// In weights of a ball, over the next tenth of a second.
double balls_on_floor(Engine& engine) {
    engine.reset_measurements();
    engine.advance_to(engine.time() + 0.1);
    return -engine.measure(engine.snapshot()).forces[2].force.value_or(Vec3{0}).y / 9.81;
}

TEST(SleepByRegion, LeavesFarSpheresAsleepAndChangesNoOutcome) {
    Engine sleepy = columns_at_rest("");
    Engine wakeful = columns_at_rest("physics.sleep=false");
    ASSERT_EQ(count_moving(sleepy), 0);
    drop_a_ball(sleepy);
    drop_a_ball(wakeful);
    for (const double time : {2.5, 2.7, 2.9, 3.1}) {
        sleepy.advance_to(time);
        wakeful.advance_to(time);
        const Snapshot now = sleepy.snapshot();
        EXPECT_NEAR(now.spheres.back().position.y, wakeful.snapshot().spheres.back().position.y,
                    0.02);
        EXPECT_EQ(now.spheres[ball_count - 1].velocity, Vec3{0});
        EXPECT_NEAR(sleepy.measure(now).energy_error, 0, 1e-6);
    }
    sleepy.advance_to(8);
    EXPECT_EQ(count_moving(sleepy), 0);
    EXPECT_NEAR(balls_on_floor(sleepy), ball_count + 1, 0.1);
}

TEST(SleepByRegion, WakesAWholeColumnWhoseFootIsRemoved) {
    Engine engine = columns_at_rest("");
    const double before = balls_on_floor(engine);
    const std::vector<Command> remove{RemoveSpheres{{engine.snapshot().spheres.front().id}}};
    engine.apply(remove);
    engine.advance_to(engine.time() + 0.3);
    const Snapshot now = engine.snapshot();
    for (const Particle& sphere : std::span(now.spheres).first(balls_in_column - 1))
        EXPECT_NEAR(sphere.velocity.y, -0.3 * 9.81, 0.15);
    EXPECT_EQ(now.spheres.back().velocity, Vec3{0});
    EXPECT_NEAR(balls_on_floor(engine), before - balls_in_column, 0.1);
}

TEST(SleepByRegion, PassesAHardBlowDownASleepingColumnAndBack) {
    const auto rebound = [](const std::string& settings) {
        Engine engine = columns_at_rest(settings);
        const std::vector<Command> add{AddSpheres{{{.position = {0.6, balls_in_column + 1.5, 0.6},
                                                    .velocity = {0, -20, 0},
                                                    .radius = 0.5,
                                                    .mass = 1}}}};
        engine.apply(add);
        engine.advance_to(2.15);
        const Measurements end = engine.measure(engine.snapshot());
        EXPECT_LT(end.max_overlap, 0.01);
        EXPECT_NEAR(end.energy_error, 0, 1e-5);
        return engine.snapshot().spheres.back().velocity.y;
    };
    EXPECT_NEAR(rebound(""), rebound("physics.sleep=false"), 0.05 * 20);
}

TEST(SleepByRegion, KeepsTheLoadAndTheSpringsOfAllWhileItsBorderMoves) {
    // Very light balls land on one column after another. The last is still hopping at the end.
    const auto rain = [](const std::string& settings) {
        Engine engine = columns_at_rest(settings);
        AddSpheres balls;
        balls.spheres.resize(6);
        for (int i = 0; i < 6; ++i) {
            balls.spheres[i] = {.position = {0.6 + 3 * i * column_spacing,
                                             balls_in_column + 1 + i * i * 0.125, 0.6},
                                .mass = 1e-4};
        }
        engine.apply(std::vector<Command>{balls});
        engine.advance_to(3.9);
        return engine;
    };
    Engine sleepy = rain("");
    const Engine wakeful = rain("physics.sleep=false");
    EXPECT_GT(count_moving(sleepy), 0);
    EXPECT_LT(count_moving(sleepy), ball_count / 2);
    EXPECT_NEAR(sleepy.measure(sleepy.snapshot()).potential_energy,
                wakeful.measure(wakeful.snapshot()).potential_energy, 0.01);
    EXPECT_NEAR(balls_on_floor(sleepy), ball_count, 1e-3 * ball_count);
}

TEST(SleepByRegion, LetsASleeperSpinOnAndWakeAtTheRightAngle) {
    Simulation top(scene_with("physics.gravity=[0,-9.81,0] physics.restitution=0.3 "
                              "sphere.0.position=[3,0.5,3] sphere.0.spin=[0,1,0] "
                              "sphere.1.position=[3,45,3] box.size=[6,50,6]"),
                   1);
    for (const double time : {2.0, 4.0}) {
        top.advance(2);
        const glm::quat turn = top.snapshot().spheres[0].orientation;
        EXPECT_NEAR(turn.w, std::cos(time / 2), 1e-5);
        EXPECT_NEAR(turn.y, std::sin(time / 2), 1e-5);
    }
}

TEST(SleepByRegion, GoesOnFromACopyWithTheSameBits) {
    Engine engine = columns_at_rest("physics.friction=0.5");
    Engine copied = columns_at_rest("physics.friction=0.5", 2);
    drop_a_ball(engine);
    drop_a_ball(copied);
    engine.advance_to(4);
    while (!copied.advance_to(4, 200)) copied = Engine(copied);
    EXPECT_TRUE(same_bits(engine.snapshot(), copied.snapshot()));
}

}  // namespace
}  // namespace carom::test
