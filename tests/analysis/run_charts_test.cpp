#include "analysis/run_charts.hpp"

#include <numeric>

#include "analysis/charts.hpp"
#include "carom/plots.hpp"

namespace carom::test {
namespace {

const std::string fluid_of_the_references =
    "box.periodic=true box.packing=0.4 fill.count=2048 fill.arrangement=fcc";

Chart one_bar(double width, const std::vector<std::optional<double>>& values) {
    Chart chart{"x", "y"};
    chart.set_bins(values.size(), width);
    chart.add({"bar", Series::Style::bars, values});
    return chart;
}

TEST(SlowMeasurements, AFluidHasThePublishedStructureAndDiffusion) {
    Simulation fluid(scene_with(fluid_of_the_references), 1);
    fluid.advance(10);
    fluid.reset_measurements();
    MeanChart pairs;
    MeanChart waves;
    for (std::uint64_t look = 0; look < 200; ++look) {
        fluid.advance(1);
        const Snapshot now = fluid.snapshot();
        const Mixture mixture(now);
        pairs.add(pair_correlation_chart(now, mixture, look));
        waves.add(structure_factor_chart(now, mixture, look));
    }
    EXPECT_NEAR(pairs.mean().findings.at(0).value, 3.716, 0.01 * 3.716);
    const Chart structure = waves.mean();
    EXPECT_NEAR(structure.findings.at(0).value, 0.043, 0.1 * 0.043);
    EXPECT_NEAR(defined(structure.findings.at(0).theory), 0.043, 0.0005);
    EXPECT_NEAR(defined(fluid.measure().diffusion), 0.079, 0.08 * 0.079);

    // Percus and Yevick put the first peak a few percent too high.
    const std::vector<double> measured = column(structure, "S(k)");
    const std::vector<double> theory = column(structure, "Percus–Yevick");
    for (std::size_t bin = 25; bin < measured.size(); ++bin)
        EXPECT_NEAR(measured[bin] / theory[bin], 1, 0.08) << structure.x[bin];
}

TEST(StructureFactor, ACrystalsFirstPeakIsAtItsPlanesWaveNumber) {
    const Snapshot crystal = state_after(
        scene_with("box.periodic=true box.packing=0.6 fill.count=256 fill.arrangement=fcc"), 0);
    const Chart chart = structure_factor_chart(crystal, Mixture(crystal), 0, {.thorough = true});
    const std::vector<double> s = column(chart, "S(k)");
    const auto peak = std::ranges::find_if(s, [](double value) { return value > 1e-6; });
    ASSERT_NE(peak, s.end());
    const double cell = crystal.box.size.x / 4;
    EXPECT_NEAR(chart.x[peak - s.begin()], 2 * std::numbers::pi * std::sqrt(3) / cell,
                chart.bin_width / 2);
}

TEST(StructureFactor, OfAnIdealGasIsOneInAnyBoxAndAtAnyScale) {
    for (const std::string box : {"box.size=[300,40,20]", "box.size=90 physics.dimensions=2",
                                  "box.size=[1e5,50,50] box.periodic=true box.origin=[1e6,0,0]"}) {
        const Scene scene = scene_with(box + " fill.count=300 fill.radius=0.01");
        const Snapshot gas = state_after(scene, 0);
        const std::vector<double> s = column(structure_factor_chart(gas, Mixture(gas)), "S(k)");
        EXPECT_NEAR(std::accumulate(s.begin(), s.end(), 0.0) / 100, 1, 0.04) << box;
    }
}

TEST(PairCorrelation, OfEachPairOfTypesStartsAtItsOwnContactAndSumsToTheWhole) {
    const Snapshot mixed = state_after(
        scene_with("box.periodic=true box.size=9 fill.count=200 fill.type=7 fill.1.count=400 "
                   "fill.1.radius=0.25 fill.1.type=3"),
        1);
    const Chart chart = pair_correlation_chart(mixed, Mixture(mixed));
    std::vector<double> whole(chart.x.size());
    for (const auto& [name, contact, pairs] : {std::tuple{"g(r) 3-3", 0.5, 400 * 399},
                                               {"g(r) 3-7", 0.75, 2 * 400 * 200},
                                               {"g(r) 7-7", 1.0, 200 * 199}}) {
        const std::vector<double> g = column(chart, name);
        const auto first = std::ranges::find_if(g, [](double value) { return value > 0; });
        EXPECT_NEAR(chart.x.at(first - g.begin()), contact, chart.bin_width) << name;
        for (std::size_t i = 0; i < g.size(); ++i) whole[i] += g[i] * pairs / (600 * 599);
    }
    EXPECT_THAT(column(chart, "g(r)"), testing::Pointwise(testing::DoubleNear(1e-12), whole));
}

TEST(MeanChart, SharesBinsOutAndKnowsWhatAMomentLacks) {
    const auto mean = [](MeanChart::Kind kind) {
        MeanChart chart(kind);
        chart.add(one_bar(2, {1, 3}));
        chart.add({});
        chart.add(one_bar(1, {4, 6}));
        return column(chart.mean(), "bar");
    };
    EXPECT_THAT(mean(MeanChart::Kind::correlation), testing::ElementsAre(2.5, 3.5));
    EXPECT_THAT(mean(MeanChart::Kind::distribution), testing::ElementsAre(3, 1.5));
    EXPECT_THAT(mean(MeanChart::Kind::density), testing::ElementsAre(2, 1));
}

TEST(PlotRecorder, KeepsEveryFrameAndEverySphereOfAGasUnderAPiston) {
    const Scene scene = scene_with("box.size=8 box.target_size=[8,4,8] fill.count=20");
    Simulation run(scene, 1);
    PlotRecorder recorder({"temperature", "speeds", "density"}, scene, 1);
    for (int frame = 0; frame < 2500; ++frame) {
        recorder.add(run);
        run.advance(0.016);
    }
    EXPECT_EQ(recorder.data(0).columns.at(0).values.size(), 2500);
    const auto integral = [&](std::size_t plot) {
        const std::vector<Column> columns = recorder.data(plot).columns;
        return 2 * columns.at(0).values.at(0) *
               std::accumulate(columns.at(1).values.begin(), columns.at(1).values.end(), 0.0);
    };
    EXPECT_NEAR(integral(1), 1, 1e-9);
    EXPECT_NEAR(integral(2) * 8 * 8, 20, 1e-9);
}

TEST(PlotRecorder, KeepsThePastOfSpheresThatHaveGone) {
    const Scene scene = scene_with("fill.count=10 view.selected=4");
    Simulation run(scene, 1);
    PlotRecorder recorder({"path", "temperature", "pressure", "rdf"}, scene, 1);
    for (std::int64_t id = 1; id <= 10; ++id) {
        run.advance(1);
        run.remove(id);
        recorder.add(run);
    }
    const auto defined_rows = [&](std::size_t plot) {
        return std::ranges::count_if(recorder.data(plot).columns.at(1).values,
                                     [](double value) { return !std::isnan(value); });
    };
    EXPECT_EQ(defined_rows(0), 3);
    EXPECT_EQ(defined_rows(1), 9);
    EXPECT_GE(defined_rows(2), 8);
    EXPECT_GT(defined_rows(3), 50);
}

TEST(Diffusion, OfAThinGasIsEnskogsAlongAnyPeriodicAxisAndAtAnyScale) {
    // D = 3 / (8 n σ² g) √(T / πm), and 2% more by Sonine's polynomials.
    const double packing = 0.02;
    const double density = 6 * packing / std::numbers::pi;
    const double contact = (1 - packing / 2) / std::pow(1 - packing, 3);
    const double enskog = 1.02 * 3 / (8 * density * contact * std::sqrt(std::numbers::pi));
    const std::string gas = "box.packing=0.02 fill.count=4000 ";
    EXPECT_NEAR(defined(measured(scene_with(gas + "box.periodic=true"), 0, 80).diffusion), enskog,
                0.05 * enskog);
    const Scene scaled = scene_with(gas + "box.periodic=[true,false,true] fill.radius=5 " +
                                    "fill.mass=4 fill.velocity=[3,0,0]");
    EXPECT_NEAR(defined(measured(scaled, 0, 1600).diffusion), 5 * enskog, 0.08 * 5 * enskog);
}

TEST(Diffusion, IsNotGivenWhereTheRunCannotTell) {
    const std::string fluid = "fill.count=108 box.packing=0.2 ";
    const std::string bulk = fluid + "box.periodic=true ";
    EXPECT_TRUE(measured(scene_with(bulk), 0, 20).diffusion);
    EXPECT_FALSE(measured(scene_with(bulk), 20, 0.5).diffusion);
    EXPECT_FALSE(measured(scene_with(bulk + "box.packing=0.001"), 0, 100).diffusion);
    EXPECT_FALSE(
        measured(scene_with(bulk + "box.packing=0.6 fill.arrangement=fcc"), 0, 5).diffusion);
    EXPECT_FALSE(measured(scene_with(bulk + "physics.restitution=0.95"), 0, 20).diffusion);
    EXPECT_FALSE(measured(scene_with(fluid), 0, 20).diffusion);

    EXPECT_FALSE(measured(scene_with(bulk + "inlet.region=[[0,0,0],[5,5,5]] inlet.count=1"), 0, 20)
                     .diffusion);

    Simulation joined(scene_with(bulk), 1);
    joined.add({.position = {1, 1, 1}});
    joined.advance(20);
    EXPECT_FALSE(joined.measure().diffusion);
    EXPECT_FALSE(Simulation(joined.continuation()).measure().diffusion);
    joined.reset_measurements();
    joined.advance(20);
    EXPECT_TRUE(Simulation(joined.continuation()).measure().diffusion);
}

}  // namespace
}  // namespace carom::test
