#include "analysis/charts.hpp"
#include "model/codec.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

TEST(ChartRecorder, ForgetsTheFutureOnRewindingAndAllOnRestarting) {
    ChartRecorder recorder;
    for (const double time : {1, 2, 3, 4, 3, 3, 5}) recorder.record(flight(time));
    Chart chart = recorder.chart({Plot::msd});
    EXPECT_THAT(chart.x, ElementsAre(1, 2, 3, 5));
    EXPECT_THAT(column(chart, "measured"), ElementsAre(0, 1, 4, 16));
    recorder.record(flight(7, 1));
    EXPECT_THAT(column(recorder.chart({Plot::msd}), "measured"), ElementsAre(0));
}

TEST(ChartRecorder, ShowsTheLossOfAnImpactThatItStopsOnAsAStep) {
    ChartRecorder recorder;
    Observation start = flight(0);
    start.measurements = {.solver = "exact", .kinetic_energy = 1};
    recorder.record(start);
    Observation hit = flight(4);
    auto slowed = std::make_shared<Snapshot>(*hit.snapshot);
    hit.before_impact = {slowed->spheres[0]};
    slowed->spheres[0].velocity.x = -0.5;
    hit.snapshot = slowed;
    hit.measurements = {.solver = "exact", .kinetic_energy = 0.625, .dissipated_energy = 0.375};
    for (int look = 0; look < 2; ++look) {
        recorder.record(hit);
        const Chart chart = recorder.chart({Plot::energy});
        EXPECT_THAT(chart.x, ElementsAre(0, testing::DoubleEq(4), 4));
        EXPECT_THAT(column(chart, "kinetic"), ElementsAre(1, 1, 0.625));
        EXPECT_THAT(column(chart, "dissipated"), ElementsAre(0, 0, 0.375));
    }
}

TEST(ChartRecorder, ThinsALongRunEvenly) {
    ChartRecorder recorder;
    for (int time = 0; time <= 20'000; ++time) recorder.record(flight(time));
    const std::vector<double> times = recorder.chart({Plot::energy}).x;
    EXPECT_LE(times.size(), TimeSeries::most_samples + 1);
    EXPECT_EQ(times.front(), 0);
    EXPECT_EQ(times.back(), 20'000);
    for (std::size_t i = 1; i < times.size(); ++i) ASSERT_LT(times[i] - times[i - 1], 45);
}

TEST(ChartRecorder, FollowsSpheresByTheirIds) {
    ChartRecorder recorder;
    recorder.record(flight(0));
    Observation later = flight(3);
    auto edited = std::make_shared<Snapshot>(*later.snapshot);
    edited->spheres.insert(edited->spheres.begin(), {.position = {9, 9, 9}, .id = 3});
    later.snapshot = edited;
    recorder.record(later);
    EXPECT_THAT(column(recorder.chart({Plot::msd}), "measured"), ElementsAre(0, 9));
}

TEST(ChartRecorder, DisplacementAgreesWithTheSummaryAndWithEnskog) {
    Simulation gas(scene_with("box.periodic=true box.packing=0.05 fill.count=1500"));
    const Chart chart = watch(gas, Plot::msd, 30, 20);
    EXPECT_NEAR(column(chart, "measured").back(), defined(gas.measure().msd), 1e-9);
    EXPECT_NEAR(column(chart, "measured").back() / column(chart, "Enskog").back(), 1, 0.08);
    EXPECT_NEAR(against_theory(chart), 1, 0.12);
}

TEST(ChartRecorder, TheLedgerBalancesWhileEnergyIsLost) {
    const Scene scene =
        scene_with("fill.count=50 physics.restitution=0.7 box.temperature=2 fill.temperature=4");
    const Chart chart = watch(scene, Plot::energy, 10, 10);
    EXPECT_THAT(column(chart, "balance"), testing::Each(testing::DoubleNear(1.5 * 50 * 4, 1e-9)));
    EXPECT_GT(column(chart, "dissipated").back(), 100);
}

TEST(ChartRecorder, HaffsLawIsTheClosedFormHoweverOftenItLooks) {
    const Scene scene =
        scene_with("box.periodic=true box.packing=0.1 fill.count=500 physics.restitution=0.95");
    for (const int looks : {1, 17}) {
        const Chart chart = watch(scene, Plot::temperature, 34.85, looks);
        EXPECT_NEAR(column(chart, "Haff's law").back(), 0.25, 0.001);
        EXPECT_NEAR(against_theory(chart), 1, 0.04);
    }
}

TEST(ChartRecorder, TheAdiabatOfAThinGasQuadruplesAsTheSidesHalve) {
    const Scene scene = scene_with("fill.count=20 fill.radius=0.001 box.target_size=5");
    EXPECT_NEAR(column(watch(scene, Plot::temperature, 60, 7), "the adiabat").back(), 4, 1e-4);
}

TEST(ChartRecorder, SaysThatThePressuresTheoryIsForTheBulk) {
    const std::string fluid = "box.packing=0.2 fill.count=300 box.periodic=";
    const Chart bulk = watch(scene_with(fluid + "true"), Plot::pressure, 30, 4);
    EXPECT_NEAR(against_theory(bulk), 1, 0.02);
    EXPECT_THAT(bulk.remarks, testing::IsEmpty());
    EXPECT_THAT(watch(scene_with(fluid + "false"), Plot::pressure, 1, 2).remarks,
                Contains(mentions("for the bulk")));
}

TEST(ChartRecorder, BinomialBinsLieUnderTheirBellCurve) {
    Observation board = flight(0);
    auto snapshot = std::make_shared<Snapshot>(*board.snapshot);
    for (const int count : {1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1}) {
        const auto left = 2 * static_cast<double>(snapshot->sensors.size());
        snapshot->sensors.push_back({std::to_string(left), {{left, 0, 0}, {left + 1.8, 1, 1}}});
        board.measurements.sensors.push_back({std::to_string(left), count});
    }
    board.snapshot = snapshot;
    ChartRecorder recorder;
    recorder.record(board);
    const Chart chart = recorder.chart({Plot::sensors});
    EXPECT_NEAR(chart.findings.at(1).value, 10.9, 1e-9);
    for (int bin = 0; bin <= 10; ++bin) {
        const double de_moivre =
            1024 * std::exp(-std::pow(bin - 5, 2) / 5) / std::sqrt(5 * std::numbers::pi);
        EXPECT_NEAR(column(chart, "bell curve")[bin], de_moivre, 0.2);
    }
    EXPECT_LT(chart.findings.at(3).value, 0.005);
}

void expect_sound(const Chart& chart) {
    EXPECT_TRUE(!chart.series.empty() || !chart.remarks.empty());
    for (const double x : chart.x) EXPECT_TRUE(std::isfinite(x));
    for (const Series& series : chart.series) EXPECT_EQ(series.values.size(), chart.x.size());
    for (const Finding& finding : chart.findings) {
        EXPECT_TRUE(std::isfinite(finding.value + finding.theory.value_or(0))) << finding.name;
    }
}

TEST(ChartRecorder, AnySceneGivesFiniteChartsOrSaysWhyNot) {
    std::vector<Scene> scenes{Scene{}, scene_with("fill.count=1"),
                              scene_with("fill.count=9 fill.temperature=0"),
                              scene_with("fill.count=9 box.size=1e6 physics.gravity=[0,1e9,0]")};
    for (int seed = 0; seed < 20; ++seed) scenes.push_back(random_scene(seed, 40));
    for (const Scene& scene : scenes) {
        for (std::size_t plot = 1; plot < words_for<Plot>.size(); ++plot) {
            SCOPED_TRACE(testing::Message()
                         << "scene " << &scene - &scenes[0] << ", plot " << plot);
            expect_sound(watch(scene, static_cast<Plot>(plot), 1e-9, 2));
        }
    }
}

Observation gas_with_pressure(double time, double pressure, double averaged_time) {
    Observation look = observation_of(Simulation(scene_with("fill.count=20 box.periodic=true")));
    auto snapshot = std::make_shared<Snapshot>(*look.snapshot);
    snapshot->time = time;
    look.snapshot = snapshot;
    look.measurements.pressure = pressure;
    look.measurements.mean_temperature = 1;
    look.averaged_time = averaged_time;
    return look;
}

TEST(ChartRecorder, LeavesOutAPressureOfAMereMoment) {
    ChartRecorder recorder;
    recorder.record(gas_with_pressure(2e-6, 2000, 2e-6));
    recorder.record(gas_with_pressure(0.1, 12, 0.1));
    recorder.record(gas_with_pressure(1, 11, 1));
    EXPECT_THAT(column(recorder.chart({Plot::pressure}), "pressure"),
                ElementsAre(testing::IsNan(), 12, 11));
}

TEST(ChartRecorder, TakesThePressuresErrorFromEachAverageOnce) {
    ChartRecorder recorder;
    for (int frame = 0; frame <= 79; ++frame)
        recorder.record(gas_with_pressure(frame / 4.0, frame / 4 % 2 == 0 ? 9 : 11, 1));
    // The later half has ten averages, each 1 from their mean of 10.
    EXPECT_NEAR(recorder.chart({Plot::pressure}).findings.at(1).value, 1 / std::sqrt(9) / 10,
                1e-12);
}

}  // namespace
}  // namespace carom::test
