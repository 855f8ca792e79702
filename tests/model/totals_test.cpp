#include "model/totals.hpp"

#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(FrameSums, HaveTheBitsOfTheSingleSumsAndLeaveOutACommonShift) {
    const Snapshot gas =
        state_after(scene_with("fill.count=200 box.periodic=[true,false,true]"), 3);
    const Space space(gas);
    std::vector<Vec3> starts;
    starts.reserve(gas.spheres.size());
    for (const Particle& sphere : gas.spheres)
        starts.push_back(space.unwrapped(sphere) + Vec3{7, starts.size() % 2 == 0 ? 2 : -2, 0});
    const FrameSums sums = frame_sums(gas.spheres, starts, space);
    EXPECT_EQ(sums.momentum, total_momentum(gas.spheres));
    EXPECT_EQ(sums.kinetic_energy, kinetic_energy(gas.spheres));
    EXPECT_EQ(sums.thermal_energy, thermal_energy(gas.spheres, space));
    EXPECT_EQ(sums.packing, packing_of(gas.spheres, space));
    EXPECT_NEAR(sums.mean_squared_displacement, 4, 1e-12);
}

TEST(Totals, AreThoseOfTwoSpheresWorkedByHand) {
    const std::vector<Particle> pair{
        {.velocity = {3, 0, 0}, .spin = {0, 0, 10}, .radius = 0.5, .mass = 2},
        {.velocity = {0, -1, 0}, .radius = 1, .mass = 2}};
    const Totals totals(pair, Space(Scene{}));
    EXPECT_EQ(totals.momentum(), (Vec3{6, -2, 0}));
    EXPECT_EQ(totals.thermal_energy(), 10);
    // The moment of inertia is 2/5 m r².
    EXPECT_DOUBLE_EQ(totals.kinetic_energy(), 10 + 0.2 * 100 / 2);
    EXPECT_EQ(totals.temperature(2), 5);
    EXPECT_EQ(totals.mean_squared_speed(), 5);
    EXPECT_DOUBLE_EQ(totals.mean_diameter(1), 1.5);
    EXPECT_DOUBLE_EQ(totals.mean_diameter(2), 2.5);
    EXPECT_DOUBLE_EQ(totals.mean_diameter(3), 4.5);
    EXPECT_TRUE(totals.same_mass());
    EXPECT_FALSE(totals.same_radius());
}

TEST(Totals, LeaveTheDriftAlongPeriodicAxesOutOfTheTemperature) {
    const std::vector<Particle> pair{{.velocity = {11, 2, 0}}, {.velocity = {9, 2, 0}}};
    const Totals totals(pair, Space(scene_with("box.periodic=[true,false,false]")));
    EXPECT_EQ(totals.thermal_energy(), 1 + 4);
    EXPECT_EQ(totals.kinetic_energy(), 101 + 4);
}

TEST(Totals, GiveTheBitsThatARunMeasures) {
    for (const std::string dimensions : {"2", "3"}) {
        Simulation run(
            scene_with("fill.count=60 fill.radius=[0.2,0.4] physics.friction=0.3 "
                       "box.periodic=[true,false,false] physics.dimensions=" +
                       dimensions));
        run.advance(2);
        const Snapshot now = run.snapshot();
        const Totals totals(now.spheres, Space(now));
        EXPECT_EQ(totals.kinetic_energy(), run.measure().kinetic_energy);
        EXPECT_EQ(totals.momentum(), run.measure().momentum);
        EXPECT_EQ(totals.packing(Space(now)), run.measure().packing);
        EXPECT_EQ(totals.temperature(now.physics.dimensions), run.measure().temperature);
    }
}

}  // namespace
}  // namespace carom::test
