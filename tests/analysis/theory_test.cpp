#include "analysis/theory.hpp"

#include "analysis/charts.hpp"

namespace carom::test {
namespace {

Mixture census_of(const std::string& settings) {
    return Mixture(state_after(scene_with("box.periodic=true " + settings), 0));
}

double compressibility(const std::string& settings) {
    return theory::compressibility(census_of(settings)).value().value;
}

TEST(Theory, MaxwellsSharesAreTheIntegralsOfBoltzmannsFactor) {
    for (const int dimensions : {2, 3}) {
        double below = 0;
        double all = 0;
        for (int i = 0; i < 20'000; ++i) {
            const double speed = (i + 0.5) * 1e-3;
            all += std::pow(speed, dimensions - 1) * std::exp(-speed * speed / (2 * 2.5));
            if (speed < 2) below = all;
        }
        EXPECT_NEAR(theory::maxwell_share_below(2, 2.5, dimensions), below / all, 1e-7);
    }
}

TEST(Theory, EquationsOfStateGiveThePublishedValues) {
    const std::string lattice = "fill.count=256 fill.arrangement=fcc ";
    EXPECT_NEAR(compressibility(lattice + "box.packing=0.3"), (1.39 - 0.027) / 0.343, 1e-12);
    EXPECT_NEAR(compressibility(lattice + "box.packing=0.6"), 15.52, 0.02);
    EXPECT_NEAR(compressibility(lattice + "box.packing=0.7"), 54.47, 0.05);
    EXPECT_NEAR(compressibility("fill.count=50 physics.dimensions=2 box.packing=0.3"), 2.064, 1e-3);
    for (const char* beyond : {"box.packing=0.52", "physics.gravity=[0,-1,0]",
                               "physics.friction=0.1", "physics.restitution_falloff=1"}) {
        EXPECT_FALSE(theory::compressibility(census_of(lattice + beyond))) << beyond;
    }
}

TEST(Theory, EnskogsRateAndHaffsTimeGiveThePublishedValues) {
    const Mixture gas = census_of("fill.count=50 box.packing=0.1 physics.restitution=0.95");
    EXPECT_NEAR(theory::collision_rate(gas, gas.all, gas.all, 1), 1.7659, 0.003);
    EXPECT_NEAR(theory::cooled(gas, 1, 34.85), 0.25, 0.001);
}

TEST(Theory, AThinGasDiffusesAsChapmanAndEnskogFound) {
    const Mixture gas = census_of("fill.count=50 box.packing=1e-7 fill.mass=3 fill.temperature=2");
    const double expected = 3 / (8 * gas.number_density()) * std::sqrt(2 / (3 * std::numbers::pi));
    EXPECT_NEAR(theory::diffusion_coefficient(gas, gas.all) / expected, 1, 1e-5);
    EXPECT_NEAR(theory::mean_squared_displacement(gas, gas.all, 1), 3 * 2.0 / 3, 1e-5);
}

TEST(Theory, PredictsThePressureOfAMixtureOfSizes) {
    for (const char* dimensions : {"2", "3"}) {
        const Scene scene =
            scene_with(std::string("box.periodic=true box.packing=0.3 fill.count=40 fill.radius=1 "
                                   "fill.1.count=260 fill.1.radius=0.4 physics.dimensions=") +
                       dimensions);
        const auto expected = theory::compressibility(Mixture(state_after(scene, 0)));
        EXPECT_NEAR(defined(measured(scene, 3, 60).compressibility) / expected.value().value, 1,
                    0.015);
    }
}

}  // namespace
}  // namespace carom::test
