#include <fmt/format.h>

#include "io/summary.hpp"
#include "model/space.hpp"
#include "sim/engine.hpp"
#include "support/both_solvers.hpp"

namespace carom::test {
namespace {

const std::array<std::string, 2> solvers{" physics.solver=exact", " physics.solver=stepped"};

SensorCount count_after(const std::string& settings, double duration) {
    return measured(scene_with("sensor.name=s " + settings), 0, duration).sensors.at(0);
}

TEST(Sensors, CountEveryPassOfABulletThroughAGateOfNoThickness) {
    // It goes 1000 between walls 9.78 apart, from the middle: 102 passes of x = 3.
    for (const std::string& solver : solvers) {
        for (const char* by : {"overlap", "center"}) {
            const SensorCount count = count_after(
                fmt::format("sensor.region=[[3,0,0],[3,10,10]] sphere.position=5 "
                            "sphere.radius=0.11 sphere.velocity=[1000,0,0] sensor.by={}{}",
                            by, solver),
                1);
            EXPECT_EQ(count.entered, 102) << by << solver;
            EXPECT_EQ(count.inside, 0);
        }
    }
}

TEST(Sensors, CountALoneSphereOnEachLapOfAPeriodicBox) {
    for (const std::string& solver : solvers) {
        const std::string lapping =
            "box.periodic=true sphere.position=5 sphere.velocity=[-100,0,0]" + solver;
        EXPECT_EQ(count_after(lapping + " sensor.region=[[0,4,4],[1,6,6]]", 7).entered, 70);
        EXPECT_EQ(count_after(lapping + " sensor.region=[[0,4,4],[10,6,6]]", 7).entered, 0);
    }
}

TEST(Sensors, StartingInsideIsNotEnteringAndTouchingIsInside) {
    const std::string still = "sensor.region=[[0,0,0],[4.5,10,10]] sphere.position=5 ";
    EXPECT_EQ(count_after(still, 1).inside, 1);
    EXPECT_EQ(count_after(still, 1).entered, 0);
    EXPECT_EQ(count_after(still + "sensor.by=center", 1).inside, 0);
}

TEST(Sensors, SeeRoundCornersAndTheTopOfAnArc) {
    for (const std::string& solver : solvers) {
        // It passes the edge at 0.35 × √2 = 0.495, or at 0.509.
        const std::string passing =
            "sensor.region=[[4,0,0],[6,4,4]] sphere.velocity=[1,0,0]" + solver;
        EXPECT_EQ(count_after(passing + " sphere.position=[1,4.35,4.35]", 8).entered, 1);
        EXPECT_EQ(count_after(passing + " sphere.position=[1,4.36,4.36]", 8).entered, 0);
        // It is thrown to a height of 6.
        const std::string thrown =
            "physics.gravity=[0,-10,0] sphere.position=[5,1,5] sphere.velocity=[0,10,0] "
            "sensor.by=center" +
            solver;
        EXPECT_EQ(count_after(thrown + " sensor.region=[[0,5.999999,0],[10,9,10]]", 2).entered, 1);
        EXPECT_EQ(count_after(thrown + " sensor.region=[[0,6.000001,0],[10,9,10]]", 2).entered, 0);
        EXPECT_EQ(count_after(thrown + " sensor.region=[[0,3,0],[10,4,10]]", 2).entered, 2);
    }
}

TEST(Sensors, CountOneMaterialAndDeflectNothing) {
    const Scene plain =
        scene_with("material.name=red fill.count=30 fill.1.count=50 fill.1.material=red");
    const Scene watched = scene_with(
        "sensor.name=all sensor.region=[[-1e30,0,0],[1e30,10,10]] sensor.1.name=red "
        "sensor.red.material=red sensor.red.region=[[0,0,0],[10,10,10]]",
        plain);
    EXPECT_TRUE(same_bits(state_after(plain, 20), state_after(watched, 20)));
    const Measurements end = measured(watched, 0, 20);
    EXPECT_EQ(end.sensors[0].inside, 80);
    EXPECT_EQ(end.sensors[1].inside, 50);
    EXPECT_THAT(
        summary_json(end, 0),
        mentions(R"("sensors":{"all":{"inside":80,"entered":0},"red":{"inside":50,"entered":0}})"));
    EXPECT_THAT(
        log_header(watched),
        mentions(
            ",sensor_all_inside,sensor_all_entered,sensor_red_inside,sensor_red_entered,seconds"));
    EXPECT_THAT(log_row(end, 0), mentions(",80,0,50,0,0.0,1000.0,"));
}

bool is_inside(const Particle& sphere, const Sensor& sensor, const Space& space) {
    double squares = 0;
    for (int axis = 0; axis < space.dimensions; ++axis) {
        double gap = HUGE_VAL;
        for (const int period : {-1, 0, 1}) {
            const double place =
                sphere.position[axis] + (space.periodic[axis] ? period * space.size[axis] : 0);
            gap = std::min(gap, std::max({sensor.region.low[axis] - place,
                                          place - sensor.region.high[axis], 0.0}));
        }
        squares += gap * gap;
    }
    return std::sqrt(squares) <= (sensor.by == Sensing::overlap ? sphere.radius : 0);
}

TEST(Sensors, AgreeWithLookingVeryOften) {
    std::int64_t total = 0;
    for (int seed = 0; seed < 24; ++seed) {
        Scene scene = random_scene(seed, 12);
        scene.fills.resize(1);
        const Space space(scene);
        scene.sensors = {{"s",
                          {space.low + space.size * 0.05, space.low + space.size * 0.55},
                          seed % 2 == 0 ? Sensing::overlap : Sensing::center}};
        Engine engine(scene, {.threads = 1});
        const double duration = 10 * crossing_time(engine.snapshot());
        engine.advance_to(duration);
        engine.reset_measurements();
        Snapshot before = engine.snapshot();
        std::int64_t seen = 0;
        for (int look = 1; look <= 20'000; ++look) {
            engine.advance_to(duration * (1 + look / 20'000.0));
            Snapshot now = engine.snapshot();
            for (std::size_t i = 0; i < now.spheres.size(); ++i) {
                seen += is_inside(now.spheres[i], scene.sensors[0], space) &&
                                !is_inside(before.spheres[i], scene.sensors[0], space)
                            ? 1
                            : 0;
            }
            before = std::move(now);
        }
        EXPECT_EQ(engine.measure(before).sensors[0].entered, seen) << "seed " << seed;
        total += seen;
    }
    EXPECT_GT(total, 100);
}

TEST(Sensors, BadOnesAreNamed) {
    const std::string good = "sensor.name=a sensor.region=[[0,0,0],[1,1,1]] ";
    const auto error = [&](const std::string& settings) { return start_refusal(good + settings); };
    EXPECT_THAT(error("sensor.1.name=a"), mentions("two sensors are named"));
    EXPECT_THAT(error("sensor.name=a,b"), mentions("sensor.0.name", "commas"));
    EXPECT_THAT(error("sensor.region=[[0,2,0],[1,1,1]]"), mentions("sensor.0.region", "along y"));
    EXPECT_THAT(error("sensor.material=oak"), mentions("unknown material"));
}

}  // namespace
}  // namespace carom::test
