#include <numbers>

#include "carom/io.hpp"
#include "model/contact_law.hpp"
#include "support/both_solvers.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

class RoughImpacts : public InEachSolver {
protected:
    /// A ball without spin meets the floor at these speeds along and toward it.
    static Simulation after_bounce(const std::string& law, double along, double toward) {
        Scene start = scene("box.size=100 " + law);
        start.spheres.push_back(
            {.position = {5, 0.5 + toward / 2, 5}, .velocity = {along, -toward, 0}});
        Simulation simulation(start);
        simulation.advance(1);
        return simulation;
    }
};

TEST_P(RoughImpacts, ASuperballKeepsThreeSeventhsOfItsSpeedAndLosesNothing) {
    const Simulation ball =
        after_bounce("physics.friction=2 physics.tangential_restitution=1", 1, 1);
    EXPECT_TRUE(near(ball.snapshot().spheres[0].velocity, {3.0 / 7, 1, 0}, 1e-9));
    EXPECT_TRUE(near(ball.snapshot().spheres[0].spin * 0.5, {0, 0, -10.0 / 7}, 1e-9));
    EXPECT_NEAR(ball.measure().dissipated_energy, 0, 1e-12);
    EXPECT_NEAR(ball.measure().energy_error, 0, 1e-12);
}

// Kharaz, Gorham and Salman (2001) measured these for aluminium oxide on glass.
TEST_P(RoughImpacts, ObliqueReboundsMatchTheMeasuredOnes) {
    for (const auto& [degrees, kept] :
         {std::pair{20.0, 0.597}, {30.1, 0.688}, {39.4, 0.771}, {49.7, 0.848}, {60.0, 0.901}}) {
        const double along = std::tan(degrees * std::numbers::pi / 180);
        const Simulation ball = after_bounce(
            "physics.restitution=0.98 physics.friction=0.092 physics.tangential_restitution=0.41",
            along, 1);
        EXPECT_NEAR(ball.snapshot().spheres[0].velocity.x / along, kept, 0.01) << degrees;
        EXPECT_NEAR(ball.measure().energy_error, 0, 1e-12);
    }
}

TEST_P(RoughImpacts, PerfectlyRoughSpheresShareTheirEnergyWithTheirSpins) {
    const Measurements m = measured(
        scene("fill.count=300 physics.friction=1e6 physics.tangential_restitution=1"), 0, 20);
    EXPECT_NEAR(m.kinetic_energy / 450, 1, 1e-3);
    EXPECT_NEAR(defined(m.temperature), 0.5, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Solvers, RoughImpacts, solver_names);

TEST(RoughMaterials, TakeTheSmallerTangentialRestitutionUnlessAPairSaysOtherwise) {
    const std::string two =
        "material.name=a material.tangential_restitution=0.8 material.1.name=b "
        "material.1.tangential_restitution=0.3 ";
    const auto between = [](const std::string& settings) {
        return ContactLaws(state_after(scene_with(settings), 0))
            .between(1, 2)
            .tangential_restitution;
    };
    EXPECT_EQ(between(two), 0.3);
    EXPECT_EQ(between(two + R"(pair.materials=["a","b"] pair.tangential_restitution=1)"), 1);
}

TEST(SuperballPreset, LeapsBetweenTwoSpotsWhileThePlainBallStopsDead) {
    Simulation simulation(load_scene("superball"));
    std::array<std::vector<double>, 2> spots;
    for (const CollisionEvent& hit : simulation.advance_with_collisions(8))
        spots.at(hit.id - 1).push_back(hit.point.x);
    EXPECT_THAT(spots[0], testing::Pointwise(testing::DoubleNear(1e-3), {8.0, 4.0, 8.0, 4.0}));
    EXPECT_THAT(spots[1], testing::Pointwise(testing::DoubleNear(1e-3), {8.0, 8.0, 8.0, 8.0}));
}

}  // namespace
}  // namespace carom::test
