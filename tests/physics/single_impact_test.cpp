#include "support/line_scene.hpp"

namespace carom::test {
namespace {

using ExactImpacts = AlongALine;
INSTANTIATE_TEST_SUITE_P(Units, ExactImpacts, axes_and_units);

constexpr double exact = 1e-9;

TEST_P(ExactImpacts, EqualMassesSwapVelocities) {
    const Simulation end = run(scene_of({{3, 1}, {7, -1}}), 2);
    EXPECT_NEAR(x(end, 0), 4, exact);
    EXPECT_NEAR(x(end, 1), 6, exact);
    EXPECT_NEAR(v(end, 0), -1, exact);
    EXPECT_NEAR(v(end, 1), 1, exact);
    EXPECT_EQ(end.measure().collisions, 1);
}

TEST_P(ExactImpacts, UnequalMassesKeepMomentumAndReverseTheirClosingSpeed) {
    const Simulation end = run(scene_of({{3, 3, 2}, {7, -1, 1}}), 1);
    EXPECT_NEAR(v(end, 0), 1.0 / 3, exact);
    EXPECT_NEAR(v(end, 1), 13.0 / 3, exact);
}

TEST_P(ExactImpacts, AFastBallMeetsEveryWall) {
    const Simulation end = run(scene_of({{5, 1000, 1, 0.11}}), 1);
    EXPECT_NEAR(x(end, 0), 7.44, exact);
    EXPECT_EQ(end.measure().wall_collisions, 102);
}

TEST_P(ExactImpacts, ASmallFastPairDoesNotTunnel) {
    for (const double speed : {500.0, 5e8, 5e20}) {
        const Simulation end = run(scene_of({{1, speed, 1, 0.01}, {5, 0, 1, 0.01}}), 5 / speed);
        EXPECT_NEAR(x(end, 0), 4.98, exact);
        EXPECT_NEAR(x(end, 1), 6.02, exact);
    }
}

TEST_P(ExactImpacts, ASlowBallStillBounces) {
    const Simulation end = run(scene_of({{9.49, 0.001}}), 20);
    EXPECT_NEAR(x(end, 0), 9.49, exact);
    EXPECT_NEAR(v(end, 0), -0.001, 1e-15);
}

TEST_P(ExactImpacts, AnElasticDropKeepsItsEnergyAndItsPeriod) {
    const Simulation end = run(scene_of({{5.5, 0}}, 10, -9.81), 1000);
    const double period = 2 * std::sqrt(2 * 5 / 9.81);
    const double since_apex = std::remainder(1000, period);
    EXPECT_NEAR(end.measure().energy_error, 0, 1e-10);
    EXPECT_NEAR(x(end, 0), 5.5 - 9.81 * since_apex * since_apex / 2, exact);
    EXPECT_EQ(end.measure().wall_collisions, std::lround(1000 / period));
}

TEST_P(ExactImpacts, AThrownBallMeetsTheCeilingOnlyIfItsApexDoes) {
    // It needs a speed of 4 to rise by 8 against a gravity of 1.
    EXPECT_EQ(run(scene_of({{1.5, 3.9999}}, 10, -1), 5).measure().wall_collisions, 0);
    EXPECT_EQ(run(scene_of({{1.5, 4.0001}}, 10, -1), 5).measure().wall_collisions, 1);
}

TEST_P(ExactImpacts, OnlyTheLastBallOfACradleMovesOn) {
    const Simulation end = run(scene_of({{1, 1}, {3, 0}, {4, 0}, {5, 0}, {6, 0}}), 3);
    for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(v(end, i), 0, exact);
    EXPECT_NEAR(v(end, 4), 1, exact);
    EXPECT_NEAR(x(end, 4), 8, exact);
}

TEST_P(ExactImpacts, SlidingBlocksCountTheDigitsOfPi) {
    double mass = 1;
    for (const std::int64_t digits : {3, 31, 314, 3141, 31415}) {
        const Measurements end = run(scene_of({{2, 0}, {5, -1, mass}}, 1000), 200).measure();
        EXPECT_EQ(end.collisions + end.wall_collisions, digits);
        mass *= 100;
    }
}

TEST(ExactSolver, AGlancingImpactOfEqualMassesSendsThemOffAtRightAngles) {
    // Half a diameter off centre, the normal is 30° from the path.
    const Snapshot end = state_after(
        scene_with(
            "sphere.0.position=[2,5,5] sphere.0.velocity=[1,0,0] sphere.1.position=[5,5.5,5]"),
        3);
    EXPECT_TRUE(near(end.spheres[0].velocity, {0.25, -std::sqrt(3) / 4, 0}, exact));
    EXPECT_TRUE(near(end.spheres[1].velocity, {0.75, std::sqrt(3) / 4, 0}, exact));
}

TEST(ExactSolver, AnImpactAfterALongFlightIsStillAtContact) {
    Simulation simulation(
        scene_with("box.size=[1e5,10,10] sphere.0.position=[1,5,5] "
                   "sphere.0.velocity=[1,0,0] sphere.1.position=[90001,5.6,5]"));
    simulation.advance(90000);
    EXPECT_TRUE(near(simulation.snapshot().spheres[1].velocity, {0.64, 0.48, 0}, exact));
}

TEST(ExactSolver, SpheresMeetAcrossAPeriodicSide) {
    const Snapshot end =
        state_after(scene_with("box.periodic=true sphere.0.position=[9,5,5] "
                               "sphere.0.velocity=[1,0,0] sphere.1.position=[2,5,5]"),
                    3);
    EXPECT_TRUE(near(end.spheres[0].position, {1, 5, 5}, exact));
    EXPECT_TRUE(near(end.spheres[1].position, {3, 5, 5}, exact));
    EXPECT_EQ(end.spheres[0].image, (glm::ivec3{1, 0, 0}));
}

}  // namespace
}  // namespace carom::test
