#include "analysis/charts.hpp"
#include "carom/io.hpp"
#include "frames/live_run.hpp"

namespace carom::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;

std::vector<double> defined_in(const Chart& chart, const std::string& name) {
    std::vector<double> values = column(chart, name);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
}

/// A run whose frames reach a recorder as they do in the window.
class PlottedRun {
public:
    explicit PlottedRun(const Scene& scene) : run(scene, {.threads = 1}) { look(); }

    void look() {
        const auto frame = std::make_shared<const Frame>(run.read({}));
        recorder.record({.snapshot = {frame, &frame->snapshot},
                         .measurements = frame->measurements,
                         .run = frame->run,
                         .edit = std::max(frame->scene_edit, frame->sphere_edit),
                         .passed = frame->passed});
    }
    void go_to(double time) {
        while (!run.go_to(time)) continue;
        look();
    }

    LiveRun run;
    ChartRecorder recorder;
};

TEST(LessonCharts, AJumpToTheNextCollisionLosesNoEnergyInFreeFall) {
    for (const SolverChoice solver : {SolverChoice::exact, SolverChoice::stepped}) {
        Scene scene = scene_with(
            "sphere.position=[5,7,5] physics.gravity=[0,-9.81,0] physics.restitution=0.5");
        scene.physics.solver = solver;
        PlottedRun drop(scene);
        while (!drop.run.go_to_collision({}, 3600)) continue;
        drop.look();
        const Chart chart = drop.recorder.chart({Plot::energy});
        const double landing = std::sqrt(2 * 6.5 / 9.81);
        EXPECT_NEAR(chart.x.back(), landing, 0.02);
        for (std::size_t row = 0; row + 1 < chart.x.size(); ++row) {
            EXPECT_LT(chart.x[row + 1] - chart.x[row], 0.03 * landing);
            EXPECT_NEAR(column(chart, "kinetic")[row], std::pow(9.81 * chart.x[row], 2) / 2, 1e-6);
            EXPECT_NEAR(column(chart, "dissipated")[row], 0, 1e-9);
        }
        EXPECT_NEAR(column(chart, "dissipated").back(), 0.75 * 9.81 * 6.5, 0.01);
    }
}

TEST(LessonCharts, PeaksGiveTheRestitutionOfEachBallThatIsDropped) {
    PlottedRun drop(load_scene("drop"));
    for (const double time : {2, 4, 6}) drop.go_to(time);
    for (const auto& [id, restitution] : {std::pair{1, 0.95}, {2, 0.85}, {3, 0.73}, {4, 0.5}}) {
        const Chart chart = drop.recorder.chart({.plot = Plot::path, .selected = id});
        const std::vector<double> peaks = defined_in(chart, "peaks");
        ASSERT_GE(peaks.size(), 3);
        for (std::size_t i = 0; i < 3; ++i)
            EXPECT_NEAR(peaks[i], 6.4 * std::pow(restitution, 2 * i), 1e-4) << id;
        EXPECT_NEAR(chart.findings.at(1).value, restitution, 1e-4);
        EXPECT_TRUE(std::ranges::is_sorted(chart.x));
    }
}

TEST(LessonCharts, HeightsCountFromWhicheverWallIsTheFloor) {
    PlottedRun thrown(
        scene_with("box.origin=[-20,0,0] sphere.position=[-13,5,5] sphere.velocity=[-4,0.1,0] "
                   "physics.gravity=[2,0,0]"));
    thrown.go_to(3);
    const Chart chart = thrown.recorder.chart({Plot::path});
    EXPECT_EQ(chart.axis, 0);
    // It starts 2.5 above the high x wall, and rises by 4² / (2 × 2).
    EXPECT_THAT(defined_in(chart, "peaks"), ElementsAre(DoubleNear(6.5, 1e-9)));
}

TEST(LessonCharts, PeaksOutliveTheThinningOfALongRun) {
    PlottedRun ball(scene_with("sphere.position=[5,8.5,5] physics.gravity=[0,-1,0]"));
    for (int time = 1; time <= 404; ++time) ball.go_to(time);
    const Chart chart = ball.recorder.chart({Plot::path});
    // A fall of 8 takes 4.
    EXPECT_EQ(defined_in(chart, "peaks").size(), 51);
    EXPECT_THAT(defined_in(chart, "peaks"), Each(DoubleNear(8, 1e-6)));
    EXPECT_LT(chart.x.size(), TimeSeries::most_samples + 60);
}

TEST(LessonCharts, MomentumHasSignedPartsThatAddUpAndAFigureThatHoldsStill) {
    PlottedRun balls(load_scene("headon"));
    const Chart before = balls.recorder.chart({Plot::momentum});
    balls.go_to(3);
    const Chart after = balls.recorder.chart({Plot::momentum});
    EXPECT_EQ(column(after, "light, x").front(), 2);
    EXPECT_NEAR(column(after, "light, x").back(), -1, 1e-12);
    EXPECT_NEAR(column(after, "heavy, x").back(), 3, 1e-12);
    EXPECT_THAT(column(after, "total, x"), Each(DoubleNear(2, 1e-12)));
    EXPECT_EQ(after.arrows_axis, 0);
    EXPECT_NEAR(after.arrows.at(0).vector.x, -1, 1e-12);
    for (const Chart* chart : {&before, &after}) {
        EXPECT_NEAR(chart->arrows_low.x, -1, 1e-6);
        EXPECT_NEAR(chart->arrows_high.x, 2, 1e-6);
    }
}

TEST(LessonCharts, AGlancingBlowGivesOppositeMomentaAcrossThePath) {
    PlottedRun balls(load_scene("glancing"));
    EXPECT_FALSE(balls.recorder.chart({Plot::momentum}).arrows_axis);
    balls.go_to(3);
    const Chart chart = balls.recorder.chart({.plot = Plot::momentum, .axis = 1});
    // The normal is (0.8, 0.6).
    EXPECT_NEAR(column(chart, "target, y").back(), 2 * 0.8 * 0.6, 1e-9);
    EXPECT_NEAR(column(chart, "striker, y").back(), -2 * 0.8 * 0.6, 1e-9);
    EXPECT_THAT(column(chart, "total, y"), Each(0));
}

TEST(LessonCharts, GoingToTheEndAgainBringsThePlotBackUnlessAnEditHasReplacedIt) {
    PlottedRun gas(scene_with("fill.count=300 box.size=20 physics.restitution=0.8"));
    for (int frame = 1; frame <= 20; ++frame) gas.go_to(frame / 10.0);
    const Chart whole = gas.recorder.chart({Plot::energy});
    gas.go_to(0);
    EXPECT_EQ(gas.recorder.chart({Plot::energy}).x.size(), 1);
    gas.go_to(2);
    EXPECT_EQ(to_csv(gas.recorder.chart({Plot::energy})), to_csv(whole));

    gas.go_to(0.1);
    gas.run.edit(ScaleTemperature{4});
    gas.go_to(2);
    EXPECT_THAT(gas.recorder.chart({Plot::energy}).x, ElementsAre(0, 0.1, 2));
}

TEST(LessonCharts, UndoingARestartBringsThePlotBack) {
    PlottedRun balls(load_scene("headon"));
    balls.go_to(3);
    const std::string before = to_csv(balls.recorder.chart({Plot::momentum}));
    for (int step = 1; step <= 10; ++step) {
        balls.run.edit(SetKey{"sphere.0.mass", {1.0 + step}}, 1);
        balls.look();
        balls.go_to(0.01);
    }
    ASSERT_TRUE(balls.run.undo());
    balls.look();
    EXPECT_EQ(to_csv(balls.recorder.chart({Plot::momentum})), before);
}

/// While a piston takes a thin gas to a third of its volume, with an average for every 100.
Chart compressed(const std::string& settings) {
    Simulation gas(
        scene_with("fill.count=200 fill.radius=0.1 fill.temperature=2 box.size=[30,10,10] "
                   "box.target_size=10 box.wall_speed=0.01 " +
                   settings),
        1);
    ChartRecorder recorder;
    recorder.record(observation_of(gas));
    for (int lap = 0; lap < 20; ++lap) {
        gas.reset_measurements();
        for (const double averaged_time : {50, 100}) {
            gas.advance(50);
            Observation look = observation_of(gas);
            look.averaged_time = averaged_time;
            recorder.record(look);
        }
    }
    return recorder.chart({Plot::pv});
}

TEST(LessonCharts, ThermalWallsGiveBoylesLaw) {
    const Chart chart = compressed("box.temperature=2");
    const std::vector<double> pressures = column(chart, "measured");
    EXPECT_GE(defined_in(chart, "measured").size(), 19);
    for (std::size_t row = 0; row < chart.x.size(); ++row) {
        EXPECT_NEAR(column(chart, "ideal gas, P = NT/V")[row] * chart.x[row], 400, 1e-9);
        if (std::isnan(pressures[row])) continue;
        EXPECT_NEAR(pressures[row] * chart.x[row], 400, 45);
    }
    EXPECT_NEAR(chart.findings.at(0).value, -1, 0.06);
}

TEST(LessonCharts, InsulatedWallsGiveTheAdiabat) {
    const Chart chart = compressed("");
    EXPECT_EQ(defined_in(chart, "measured").size(), 20);
    EXPECT_NEAR(chart.findings.at(0).value, -5.0 / 3, 0.04);
    EXPECT_NEAR(defined(chart.findings.at(0).theory), -5.0 / 3, 1e-12);
}

TEST(LessonCharts, TheHistogramHoldsItsAxisUntilItIsRefitted) {
    PlottedRun gas(scene_with("fill.count=500 box.size=20"));
    const ChartChoice held = ChartChoice::of({.plot = Plot::speeds});
    const double width = gas.recorder.chart(held).bin_width;
    gas.run.edit(ScaleTemperature{9});
    gas.look();
    const Chart hot = gas.recorder.chart(held);
    EXPECT_EQ(hot.bin_width, width);
    // The axis now ends at 2.8 / 3 of the root mean square speed.
    EXPECT_NEAR(hot.findings.back().value, 0.455, 0.06);
    EXPECT_NEAR(gas.recorder.chart({.plot = Plot::speeds, .fitting = 1}).bin_width, 3 * width,
                1e-9);
}

TEST(LessonCharts, FollowABoxThatFillsAndRunsEmpty) {
    const auto look = [](double time, bool is_empty) {
        Observation observation = flight(time);
        auto snapshot = std::make_shared<Snapshot>(*observation.snapshot);
        if (is_empty) snapshot->spheres.clear();
        snapshot->outlets.emplace_back();
        observation.measurements.spheres = std::ssize(snapshot->spheres);
        observation.snapshot = snapshot;
        return observation;
    };
    ChartRecorder recorder;
    for (const double time : {0, 1, 3}) recorder.record(look(time, time == 0));
    EXPECT_THAT(defined_in(recorder.chart({Plot::msd}), "measured"), ElementsAre(0, 4));
    recorder.record(look(4, true));
    EXPECT_THAT(column(recorder.chart({Plot::sensors}), "in the box"), ElementsAre(0, 2, 2, 0));
}

TEST(LessonCharts, AnEditThatLeavesTheSpheresAloneKeepsThePressure) {
    LiveRun gas(scene_with("fill.count=50"), {.threads = 1});
    while (!gas.go_to(1)) continue;
    const double pressure = defined(gas.read({}).measurements.pressure);
    for (const SetKey& edit : {SetKey{"title", {"Mine"}}, SetKey{"fill.0.name", {"air"}},
                               SetKey{"box.wall_speed", {2.0}}}) {
        gas.edit(edit);
        EXPECT_NEAR(defined(gas.read({}).measurements.pressure), pressure, 1e-12) << edit.path;
    }
    gas.edit(SetKey{"fill.0.temperature", {100.0}});
    while (!gas.go_to(1.5)) continue;
    EXPECT_NEAR(defined(gas.read({}).measurements.mean_temperature), 100, 1e-6);
}

TEST(LessonCharts, PVOverNTIsThatOfTheMeanVolumeUnderAPiston) {
    LiveRun gas(scene_with("fill.count=100 fill.radius=0.001 box.target_size=[5,10,10] "
                           "box.temperature=1"),
                {.threads = 1});
    Frame frame = gas.read({});
    for (int time = 1; time <= 50; ++time) {
        while (!gas.go_to(time)) continue;
        frame = gas.read({});
    }
    EXPECT_NEAR(defined(frame.measurements.compressibility), 1, 0.03);
}

}  // namespace
}  // namespace carom::test
