#include "analysis/profiles.hpp"

#include "analysis/charts.hpp"

namespace carom::test {
namespace {

/// An ideal gas: points thrown into the box with no regard for each other.
Snapshot ideal_gas(int count, int dimensions, glm::bvec3 periodic) {
    Snapshot gas{.box = {.size = {12, 7, 9}, .origin = {-40, 3, 1}, .periodic = periodic},
                 .physics = {.dimensions = dimensions}};
    Random random(count, Random::places);
    for (int i = 0; i < count; ++i) {
        const Vec3 share{random.uniform(), random.uniform(),
                         dimensions == 3 ? random.uniform() : 0};
        gas.spheres.push_back({.position = gas.box.origin + share * gas.box.size,
                               .velocity = random.normal_vector(dimensions),
                               .id = i});
    }
    return gas;
}

Chart compared_speeds(const Snapshot& gas) {
    Chart chart = speed_chart(gas, Mixture(gas));
    compare_with_maxwell(chart);
    return chart;
}

TEST(Speeds, NormalVelocitiesFollowMaxwellWhateverTheMasses) {
    for (const int dimensions : {2, 3}) {
        Snapshot gas = ideal_gas(40'000, dimensions, glm::bvec3{false});
        gas.materials = {{.name = "heavy"}};
        for (Particle& sphere : std::span(gas.spheres).first(20'000)) {
            sphere.material = 1;
            sphere.mass = 4 + static_cast<double>(sphere.id) / 1000;
            sphere.velocity /= std::sqrt(sphere.mass);
        }
        const Chart chart = compared_speeds(gas);
        ASSERT_EQ(chart.findings.size(), 2);
        // Kolmogorov's limit at 1%.
        for (const Finding& gap : chart.findings) EXPECT_LT(gap.value, 1.63 / std::sqrt(20'000));
        EXPECT_NEAR(mean_of(column(chart, "heavy")) * 48 * chart.bin_width, 1, 1e-3);
    }
}

TEST(Speeds, OneSpeedIsFarFromMaxwell) {
    const Chart chart = compared_speeds(
        state_after(scene_with("fill.count=50 fill.speed=3 physics.dimensions=2"), 0));
    // In 2D a share 1 - 1/e is slower than the root mean square; bins blur that a little.
    EXPECT_NEAR(chart.findings.at(0).value, 1 - std::exp(-1), 0.045);
}

TEST(PairCorrelation, AgreesWithTryingEveryPair) {
    const Snapshot gas = ideal_gas(300, 3, glm::bvec3{true});
    const Chart chart = pair_correlation_chart(gas, Mixture(gas));
    std::vector<double> expected(chart.x.size());
    for (const Particle& a : gas.spheres) {
        for (const Particle& b : gas.spheres) {
            const Vec3 offset = a.position - b.position;
            const double bin = std::floor(
                length(offset - gas.box.size * round(offset / gas.box.size)) / chart.bin_width);
            if (&a == &b || bin >= static_cast<double>(expected.size())) continue;
            const double shell = 4 * std::numbers::pi / 3 * std::pow(chart.bin_width, 3) *
                                 (3 * bin * bin + 3 * bin + 1);
            expected[static_cast<std::size_t>(bin)] += 12 * 7 * 9 / (shell * 300 * 299);
        }
    }
    EXPECT_THAT(column(chart, "g(r)"), testing::Pointwise(testing::DoubleNear(1e-9), expected));
}

TEST(PairCorrelation, OfAnIdealGasIsOneBetweenWallsToo) {
    for (const int dimensions : {2, 3}) {
        for (const glm::bvec3 periodic : {glm::bvec3{false}, glm::bvec3{true, false, false}}) {
            Snapshot gas = ideal_gas(2900, dimensions, periodic);
            for (Particle& sphere : gas.spheres) sphere.radius = 0.25;
            gas.box.size.y *= 3;  // As over a pile.
            const std::vector<double> g = column(pair_correlation_chart(gas, Mixture(gas)), "g(r)");
            EXPECT_NEAR(mean_of(std::span(g).subspan(20, 40)), 1, 0.02) << dimensions;
            EXPECT_NEAR(mean_of(std::span(g).last(20)), 1, 0.02) << dimensions;
        }
    }
}

TEST(PairCorrelation, ASampleOfManySpheresIsUnbiased) {
    Snapshot gas = ideal_gas(200'000, 2, glm::bvec3{true});
    for (Particle& sphere : gas.spheres) sphere.radius = 0.005;
    const std::vector<double> g = column(pair_correlation_chart(gas, Mixture(gas)), "g(r)");
    EXPECT_NEAR(mean_of(std::span(g).last(80)), 1, 0.025);
}

TEST(PairCorrelation, ACrystalHasTwelveNearestNeighboursAndSixNext) {
    const Snapshot crystal = state_after(
        scene_with("box.periodic=true box.packing=0.6 fill.count=256 fill.arrangement=fcc"), 0);
    const Mixture mixture(crystal);
    const Chart chart = pair_correlation_chart(crystal, mixture);
    const std::vector<double> g = column(chart, "g(r)");
    std::vector<long> shells;
    for (std::size_t i = 0; i < g.size(); ++i) {
        const double shell = 4 * std::numbers::pi * chart.x[i] * chart.x[i] * chart.bin_width;
        if (g[i] > 0) shells.push_back(std::lround(g[i] * shell * 255 / mixture.space.volume()));
    }
    shells.resize(4);
    EXPECT_THAT(shells, testing::ElementsAre(12, 6, 24, 12));
}

TEST(PairCorrelation, AFluidMeetsCarnahanAndStarlingAtContact) {
    const Scene fluid = scene_with("box.periodic=true box.packing=0.3 fill.count=300");
    const Chart chart = watch(fluid, Plot::rdf, 16, 120);
    EXPECT_NEAR(chart.findings.at(0).value, (3.984 - 1) / (4 * 0.3), 0.1);
    EXPECT_NEAR(against_theory(chart), 1, 0.04);
    EXPECT_EQ(column(chart, "g(r)").at(static_cast<std::size_t>(0.99 / chart.bin_width)), 0);
}

TEST(Density, AnExponentialAtmosphereMeetsTheLawWhicheverWayIsDown) {
    for (const int axis : {0, 2}) {
        Snapshot air = ideal_gas(30'000, 3, glm::bvec3{false});
        const double sign = axis == 0 ? -1 : 1;
        air.physics.gravity[axis] = 0.5 * sign;
        Random random(1, Random::places);
        for (Particle& sphere : air.spheres) {
            double height = 0;
            do {
                height = 0.5 - 2 * std::log(1 - random.uniform());
            } while (height > air.box.size[axis] - 0.5);
            sphere.position[axis] =
                air.box.origin[axis] + (sign < 0 ? height : air.box.size[axis] - height);
        }
        const Chart chart = density_chart(air, Mixture(air));
        const std::vector<double> law = column(chart, "barometric law");
        EXPECT_NEAR(mean_of(column(chart, "measured")), 30'000.0 / (12 * 7 * 9), 1e-9);
        EXPECT_THAT(column(chart, "measured"),
                    testing::Pointwise(testing::DoubleNear(0.05 * law[3]), law));
        EXPECT_NEAR(against_theory(chart), 1, 0.015);
    }
}

}  // namespace
}  // namespace carom::test
