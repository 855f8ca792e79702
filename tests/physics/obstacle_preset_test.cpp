#include "carom/io.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(SlowPresets, GaltonFillsItsBinsUnderABellCurve) {
    const Measurements end = measured(load_scene("galton"), 0, 26);
    const auto middle = static_cast<double>(end.sensors.size() - 1) / 2;
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t bin = 0; bin < end.sensors.size(); ++bin) {
        const auto count = static_cast<double>(end.sensors[bin].inside);
        const double place = static_cast<double>(bin) - middle;
        total += count;
        sum += count * place;
        squares += count * place * place;
    }
    ASSERT_EQ(total, end.spheres);
    const double deviation = std::sqrt(squares / total);
    EXPECT_NEAR(sum / total, 0, 3 * deviation / std::sqrt(total));
    EXPECT_LT(deviation, middle / 2);

    // Kolmogorov's test against the normal distribution, at the level of 5%.
    double so_far = 0;
    for (std::size_t bin = 0; bin < end.sensors.size(); ++bin) {
        so_far += static_cast<double>(end.sensors[bin].inside) / total;
        const double edge = static_cast<double>(bin) + 0.5 - middle;
        EXPECT_NEAR(so_far, std::erfc(-edge / deviation / std::numbers::sqrt2) / 2,
                    1.36 / std::sqrt(total));
    }
}

TEST(SlowPresets, HourglassFlowsSteadilyAsItsLevelFalls) {
    Simulation simulation(load_scene("hourglass"));
    const auto passed_in = [&](double duration) {
        simulation.reset_measurements();
        simulation.advance(duration);
        return static_cast<double>(simulation.measure().sensors[0].entered);
    };
    passed_in(3);
    const double early = passed_in(5);
    passed_in(4);
    const double late = passed_in(5);
    // The sand above is by then under half as deep, which would slow water by a quarter.
    EXPECT_GT(simulation.measure().sensors[0].inside, simulation.measure().spheres * 3 / 4);
    EXPECT_NEAR(late / early, 1, 0.08);
}

TEST(Presets, EffusionLetsTheLightGasThroughFasterByTheRootOfTheMassRatio) {
    Scene scene = load_scene("effusion");
    constexpr int runs = 60;
    constexpr double duration = 25;
    double light = 0;
    double heavy = 0;
    for (scene.seed = 1; scene.seed <= runs; ++scene.seed) {
        const Measurements end = measured(scene, 0, duration);
        light += static_cast<double>(end.sensors[0].entered);
        heavy += static_cast<double>(end.sensors[1].entered);
    }
    const double three_errors = 3 * std::sqrt(1 / light + 1 / heavy);
    EXPECT_NEAR(light / heavy, 2, 2 * three_errors);
    // The flux is density × √(T / 2πm), through the hole less a radius at each side.
    const double expected = runs * duration * 1.36 * 1.36 / std::sqrt(2 * std::numbers::pi);
    EXPECT_NEAR(light / expected, 1, three_errors);
}

}  // namespace
}  // namespace carom::test
