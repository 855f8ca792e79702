#include <fmt/format.h>

#include "model/space.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

Scene fluid(double packing, int count, const std::string& more = "") {
    return scene_with(
        fmt::format("box.periodic=true box.packing={} fill.count={} {}", packing, count, more));
}

/// From the fit to molecular dynamics of Pieprzyk and others (2019).
struct StatePoint {
    double packing;
    double compressibility;
    double rate;
};

using HardSphereFluid = testing::TestWithParam<StatePoint>;
INSTANTIATE_TEST_SUITE_P(Packings, HardSphereFluid,
                         testing::Values(StatePoint{0.1, 1.5217, 1.7659},
                                         StatePoint{0.2, 2.4094, 4.7710},
                                         StatePoint{0.3, 3.9840, 10.101},
                                         StatePoint{0.4, 6.9455, 20.126},
                                         StatePoint{0.45, 9.4041, 28.449}));

TEST_P(HardSphereFluid, HasThePublishedPressureAndCollisionRate) {
    const auto [packing, compressibility, rate] = GetParam();
    constexpr int count = 2000;
    const double time = 2e6 / (count * rate);
    const Measurements m = measured(fluid(packing, count), time / 5, time);
    EXPECT_NEAR(defined(m.compressibility), compressibility, 0.005 * compressibility);
    EXPECT_NEAR(2 * static_cast<double>(m.collisions) / (count * time), rate, 0.005 * rate);
    EXPECT_NEAR(defined(m.pressure) * m.volume / count, defined(m.compressibility), 1e-9);
    EXPECT_FALSE(m.wall_pressure);
    EXPECT_LT(length(m.momentum), 1e-9);
}

TEST(HardSphereCrystal, HasThePublishedPressure) {
    EXPECT_NEAR(defined(measured(fluid(0.6, 864, "fill.arrangement=fcc"), 3, 48).compressibility),
                15.52, 0.005 * 15.52);
    EXPECT_NEAR(defined(measured(fluid(0.7, 864, "fill.arrangement=fcc"), 1, 13).compressibility),
                54.47, 0.005 * 54.47);
}

TEST(HardDiscs, FollowHendersonsEquationOfState) {
    EXPECT_NEAR(
        defined(measured(fluid(0.3, 2000, "physics.dimensions=2"), 20, 420).compressibility), 2.064,
        0.005 * 2.064);
}

TEST(Gas, RelaxesFromOneSpeedToMaxwellsDistribution) {
    Simulation simulation(fluid(0.2, 4000, "fill.speed=2"));
    simulation.advance(4);
    double second = 0;
    double fourth = 0;
    double samples = 0;
    for (int look = 0; look < 40; ++look) {
        simulation.advance(0.6);
        for (const Particle& sphere : simulation.snapshot().spheres) {
            second += squared(sphere.velocity);
            fourth += std::pow(squared(sphere.velocity), 2);
            ++samples;
        }
    }
    EXPECT_NEAR(fourth * samples / (second * second), 5.0 / 3, 0.005 * 5 / 3);
}

TEST(Gas, LightAndHeavySpheresReachOneTemperature) {
    Simulation simulation(fluid(
        0.2, 1000, "fill.temperature=2 fill.1.count=1000 fill.1.mass=10 fill.1.temperature=0"));
    simulation.advance(20);
    double light = 0;
    double heavy = 0;
    constexpr int looks = 200;
    for (int look = 0; look < looks; ++look) {
        simulation.advance(2);
        for (const Particle& sphere : simulation.snapshot().spheres) {
            (sphere.mass == 1 ? light : heavy) +=
                sphere.mass * squared(sphere.velocity) / (3 * 1000 * looks);
        }
    }
    EXPECT_NEAR(light, 1, 0.005);
    EXPECT_NEAR(heavy, 1, 0.005);
}

TEST(Gas, ReturnsToItsStartWhenItsVelocitiesAreReversed) {
    const Scene scene = fluid(0.3, 500);
    const double ten_collisions = 10 / 10.101;
    const Snapshot start = state_after(scene, 0);
    Scene reversed{.box = start.box};
    for (const Particle& sphere : state_after(scene, ten_collisions).spheres) {
        reversed.spheres.push_back({.position = sphere.position, .velocity = -sphere.velocity});
    }
    const Snapshot end = state_after(reversed, ten_collisions);
    for (std::size_t i = 0; i < start.spheres.size(); ++i) {
        const Vec3 miss =
            Space(start).nearest_image(end.spheres[i].position - start.spheres[i].position);
        ASSERT_LT(length(miss), 1e-6);
    }
}

TEST(Gas, PressesOnWallsAboutATenthHarderThanInTheBulk) {
    const Measurements m = measured(scene_with("fill.count=4000 box.packing=0.3"), 5, 40);
    const double bulk = 3.9840 * 4000 / m.volume;
    EXPECT_NEAR(defined(m.wall_pressure) / bulk, 1.11, 0.015);
    // By the virial theorem the two pressures differ only in the volume that centres can reach.
    EXPECT_NEAR(defined(m.pressure) / defined(m.wall_pressure), 1 - 1 / std::cbrt(m.volume), 0.003);
}

TEST(Gas, KeepsItsEnergyOverTenMillionCollisions) {
    Simulation simulation(
        scene_with("fill.count=100 fill.1.count=100 fill.1.radius=0.35 fill.1.mass=0.3 "
                   "box.packing=0.35 box.periodic=[true,false,false] physics.gravity=[0,-0.2,0]"));
    while (simulation.measure().collisions < 10'000'000) simulation.advance(100);
    EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-11);
    EXPECT_LT(overlap_by_all_pairs(simulation.snapshot()), 1e-9);
}

}  // namespace
}  // namespace carom::test
