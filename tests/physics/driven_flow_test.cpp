#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "carom/io.hpp"
#include "model/totals.hpp"
#include "support/piles.hpp"

// Many grains in machines. LAMMPS's figures are from the jobs that `carom export` writes of the
// same scenes, with every spring softened to 450 radians in unit time, and a step of 2e-4.

namespace carom::test {
namespace {

/// The mean of a figure of the state, twice in each unit of time.
template <class Figure>
double mean_over(Simulation& run, int duration, Figure figure) {
    double sum = 0;
    for (int look = 0; look < 2 * duration; ++look) {
        run.advance(0.5);
        sum += figure(run.snapshot());
    }
    return sum / (2 * duration);
}

Vec3 center_of_grains(const Snapshot& state) {
    Vec3 moment{0};
    for (const Particle& grain : state.spheres) moment += grain.position * grain.mass;
    return moment / total_mass(state.spheres);
}

/// In degrees. A level surface in a drum is at right angles to the line from the axis to the
/// grains' centre.
double slope_in_drum(const Snapshot& state) {
    const Vec3 offset = center_of_grains(state) - *state.obstacles[0].center;
    return glm::degrees(std::atan2(offset.x, -offset.y));
}

TEST(SlowDrum, HoldsItsGrainsAtTheSlopeThatLammpsFinds) {
    Simulation run(
        scene_with("box.size=[19,19,3] box.origin=[-9.5,-9.5,0] box.periodic=[false,false,true] "
                   "physics.gravity=[0,-9.81,0] physics.restitution=0.5 physics.friction=0.5 "
                   "fill.count=300 fill.radius=[0.48,0.52] fill.temperature=0 "
                   "fill.region=[[-6.5,-6.5,0],[6.5,6.5,3]] "
                   "obstacle.shape=cylinder obstacle.hollow=true obstacle.center=[0,0,1.5] "
                   "obstacle.radius=9.3 obstacle.length=3 obstacle.rotation=[1,0,0,90] "
                   "obstacle.spin=[0,0,0.3]"),
        1);
    run.advance(10);
    run.reset_measurements();
    double arm = 0;
    const auto slope_and_arm = [&](const Snapshot& now) {
        arm += center_of_grains(now).x / 40;
        return slope_in_drum(now);
    };
    EXPECT_NEAR(mean_over(run, 20, slope_and_arm), 27.6, 3);

    // The drum carries their weight, and works against its torque.
    const Measurements m = run.measure();
    const double weight = 300 * 9.81;
    EXPECT_TRUE(near(force_on(m, "obstacle_0"), {0, -weight, 0}, 0.01 * weight));
    EXPECT_NEAR(m.added_energy / 20 / (weight * arm * 0.3), 1, 0.05);
    EXPECT_THAT(run.notes(), testing::IsEmpty());
}

TEST(SlowSlope, CarriesItsGrainsAtTheSpeedThatLammpsFinds) {
    std::string settings =
        "box.size=[7.2,20,3] box.periodic=[true,false,true] physics.gravity=[3.83,-9.03,0] "
        "physics.restitution=0.5 physics.friction=0.5 fill.count=140 fill.radius=[0.45,0.55] "
        "fill.temperature=0 fill.region=[[0,1,0],[7.2,12,3]] fill.velocity=[4,0,0]";
    for (int rib = 0; rib < 6; ++rib) {
        settings += fmt::format(
            " obstacle.{0}.shape=cylinder obstacle.{0}.center=[{1:.1f},0,1.5] "
            "obstacle.{0}.radius=0.5 "
            "obstacle.{0}.length=3 obstacle.{0}.rotation=[1,0,0,90]",
            rib, 0.6 + 1.2 * rib);
    }
    Simulation run(scene_with(settings), 1);
    run.advance(20);
    const auto speed = [](const Snapshot& now) { return total_momentum(now.spheres).x / 140; };
    EXPECT_NEAR(mean_over(run, 120, speed), 4.32, 0.43);
}

TEST(SlowPresets, DrumKeepsASteadySlopeAndGathersTheSmallGrainsInItsCore) {
    Simulation run(load_scene("drum"), 1);
    // How far the small grains lie from the centre of all, over how far the large ones do.
    const auto spread = [](const Snapshot& now) {
        const Vec3 center = center_of_grains(now);
        Vec2 sums{0};
        for (const Particle& grain : now.spheres)
            sums[grain.material - 1] += length(Vec2(grain.position - center));
        return sums.y / 600 / (sums.x / 250);
    };
    run.advance(2);
    EXPECT_NEAR(spread(run.snapshot()), 1, 0.07);
    run.advance(6);
    const double early = mean_over(run, 11, slope_in_drum);
    EXPECT_NEAR(mean_over(run, 11, slope_in_drum), early, 3);
    EXPECT_GT(early, 25);
    EXPECT_LT(spread(run.snapshot()), 0.9);
}

TEST(SlowPresets, BrazilNutComesOutOnTopOnlyIfTheShakeThrowsTheNuts) {
    const auto share_below_nut = [](const Snapshot& now) {
        const double height = now.spheres[0].position.y;
        const auto is_below = [&](const Particle& nut) { return nut.position.y < height; };
        return static_cast<double>(std::ranges::count_if(now.spheres, is_below)) / 240;
    };
    Scene scene = load_scene("brazil-nut");
    Simulation shaken(scene, 1);
    shaken.advance(30);
    EXPECT_GT(mean_over(shaken, 10, share_below_nut), 0.75);

    scene.box.shake = {0, 0.15, 0};  // 0.87 times gravity.
    Simulation rocked(scene, 1);
    rocked.advance(20);
    EXPECT_LT(share_below_nut(rocked.snapshot()), 0.3);
}

TEST(SlowPresets, ConveyorCarriesOneFlowAtEachBeltsSpeed) {
    Simulation run(load_scene("conveyor"), 1);
    run.advance(20);
    for (const std::size_t belt : {0, 1}) {
        const double speed = run.scene().obstacles[belt].belt.x;
        const Region stretch = run.scene().sensors[belt].region;
        const double load = mean_over(run, 5, [&](const Snapshot& now) {
            double count = 0;
            double speeds = 0;
            for (const Particle& grain : now.spheres) {
                if (clamp(grain.position, stretch.low, stretch.high) != grain.position) continue;
                ++count;
                speeds += grain.velocity.x;
            }
            EXPECT_NEAR(speeds / count, speed, 0.02);
            return count;
        });
        // The feed's rate, times how long a grain takes over the stretch.
        EXPECT_NEAR(load / (20 * 7 / std::abs(speed)), 1, 0.08);
    }
}

}  // namespace
}  // namespace carom::test
