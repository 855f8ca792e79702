#include "analysis/charts.hpp"
#include "carom/io.hpp"
#include "io/presets.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(Presets, InDropEachBallReboundsToItsRestitutionSquared) {
    const Scene scene = load_scene("drop");
    for (const Particle& ball : state_after(scene, 1.25).spheres) {
        const double apex =
            ball.position.y - ball.radius + ball.velocity.y * ball.velocity.y / (2 * 9.81);
        EXPECT_NEAR(apex / 6.4,
                    std::pow(defined(scene.materials.at(ball.material - 1).restitution), 2), 1e-6);
    }
}

TEST(Presets, CoolingFollowsHaffsLawAtFirst) {
    // Enskog's rate for discs, with Henderson's contact value, at packing 0.25 and temperature 25.
    const double rate = 2 * (0.25 * 4 / std::numbers::pi) * (1 - 7 * 0.25 / 16) / (0.75 * 0.75) *
                        std::sqrt(25 * std::numbers::pi);
    const double haff = 25 / std::pow(1 + (1 - 0.85 * 0.85) * rate * 1.0 / 4, 2);
    EXPECT_NEAR(defined(measured(load_scene("cooling"), 0, 1).temperature) / haff, 1, 0.04);
}

TEST(Presets, PileComesToRest) {
    EXPECT_LT(mean_speed(state_after(load_scene("pile"), 15)), 1e-3);
}

TEST(Presets, PistonHeatsByItsWork) {
    const Measurements m = measured(load_scene("piston"), 0, 90);
    EXPECT_EQ(m.volume, 8 * 12 * 12);
    EXPECT_GT(defined(m.temperature), 2 * std::pow(30.0 / 8, 2.0 / 3));
    EXPECT_NEAR(m.added_energy, m.kinetic_energy - 3000, 1e-7);
    EXPECT_NEAR(against_theory(watch(load_scene("piston"), Plot::temperature, 90, 5)), 1, 0.1);
}

/// The share of spheres below a speed, less Maxwell's, where that is greatest: as the plot has it.
double gap_to_maxwell(const Chart& speeds) {
    return std::ranges::max(speeds.findings, {}, &Finding::value).value;
}

TEST(Presets, EachSaysWhatToWatchForAndOpensOnAPlot) {
    for (const std::string_view name : preset_names()) {
        const Scene scene = load_scene(name);
        EXPECT_FALSE(scene.title.empty()) << name;
        EXPECT_THAT(scene.description, testing::EndsWith(".")) << name;
        // One whose lesson is the camera has nothing to plot.
        EXPECT_TRUE(scene.view.plot != Plot::none || !scene.keyframes.empty()) << name;
    }
}

TEST(Presets, AtmosphereThinsByTheBarometricLaw) {
    Simulation simulation(load_scene("atmosphere"));
    simulation.advance(120);
    double lower = 0;
    double upper = 0;
    for (int look = 0; look < 100; ++look) {
        simulation.advance(1);
        for (const Particle& sphere : simulation.snapshot().spheres) {
            // One scale height apart.
            lower += std::abs(sphere.position.y - 10) < 2 ? 1 : 0;
            upper += std::abs(sphere.position.y - 15) < 2 ? 1 : 0;
        }
    }
    EXPECT_NEAR(std::log(lower / upper), 1, 0.08);
}

TEST(Presets, GasAndMillionKeepTheirEnergyAndMaxwellsSpeeds) {
    for (const Scene& scene :
         {load_scene("gas"), scene_with("fill.count=2000", load_scene("million"))}) {
        Simulation gas(scene);
        EXPECT_LT(gap_to_maxwell(watch(gas, Plot::speeds, 4, 8)), 0.04);
        EXPECT_NEAR(defined(gas.measure().temperature), 1, 1e-12);
        EXPECT_LT(gas.measure().max_overlap, 1e-9);
    }
}

TEST(Presets, DiscsSpreadFromOneSpeedToMaxwells) {
    EXPECT_GT(gap_to_maxwell(watch(load_scene("discs"), Plot::speeds, 0, 0)), 0.5);
    EXPECT_LT(gap_to_maxwell(watch(load_scene("discs"), Plot::speeds, 12, 24)), 0.03);
}

TEST(Presets, MaxwellBringsBothMassesToOneTemperature) {
    Simulation gas(load_scene("maxwell"));
    EXPECT_LT(gap_to_maxwell(watch(gas, Plot::speeds, 24, 24)), 0.03);
    const Chart temperatures = watch(gas, Plot::temperature, 0, 0);
    for (const char* kind : {"light", "heavy"}) {
        EXPECT_NEAR(column(temperatures, kind).back(), (1 + 4) / 2.0 * 1.5 * 1.5 / 3, 0.09) << kind;
    }
}

TEST(Presets, InCradleOnlyTheLastBallFliesOffAndThenOnlyTheFirst) {
    for (const auto& [time, ball, speed] : {std::tuple{1.5, 4, 3.0}, std::tuple{3.5, 0, -3.0}}) {
        const Snapshot state = state_after(load_scene("cradle"), time);
        for (int i = 0; i < 5; ++i) {
            EXPECT_TRUE(near(state.spheres.at(i).velocity, {i == ball ? speed : 0, 0, 0}, 1e-9));
        }
    }
}

TEST(Presets, TheBreakKeepsMomentumUntilACushionAndAccountsForItsLosses) {
    const Scene table = load_scene("billiards");
    const Measurements opened = measured(table, 0, 0.25);
    EXPECT_GT(opened.collisions, 15);
    EXPECT_EQ(opened.wall_collisions, 0);
    EXPECT_TRUE(near(opened.momentum, 0.17 * table.spheres[0].velocity, 1e-12));
    const Measurements later = measured(table, 0, 5);
    EXPECT_GT(later.dissipated_energy, 2 * opened.dissipated_energy);
    EXPECT_NEAR(later.kinetic_energy + later.dissipated_energy,
                0.17 * squared(table.spheres[0].velocity) / 2, 1e-12);
}

TEST(Presets, PiCountsItsDigits) {
    const auto impacts = [](const std::string& mass) {
        const Measurements m =
            measured(scene_with("sphere.0.mass=" + mass, load_scene("pi")), 0, 22);
        return m.collisions + m.wall_collisions;
    };
    EXPECT_EQ(load_scene("pi").spheres[0].mass, 1e4);
    EXPECT_EQ(impacts("1e4"), 314);
    EXPECT_EQ(impacts("1e6"), 3141);
}

/// Mixing's orange spheres that are in the left half.
std::ptrdiff_t orange_on_the_left(const Snapshot& state) {
    return std::ranges::count_if(state.spheres, [](const Particle& sphere) {
        return sphere.material == 1 && sphere.position.x < 24;
    });
}

TEST(Presets, MixingEvensOutAndCanOnlyBeUndoneAtFirst) {
    const Scene scene = load_scene("mixing");
    const auto after_reversing_at = [&](double time) {
        const Snapshot state = state_after(scene, time);
        EXPECT_LT(orange_on_the_left(state), 390);
        auto spheres = std::make_shared<std::vector<Particle>>(state.spheres);
        for (Particle& sphere : *spheres) sphere.velocity = -sphere.velocity;
        Scene reversed = scene;
        reversed.fills.clear();
        reversed.imported = Import{.particles = spheres};
        return orange_on_the_left(state_after(reversed, time));
    };
    EXPECT_EQ(after_reversing_at(1.5), 400);
    EXPECT_LT(after_reversing_at(20), 350);
    const Chart chart = watch(scene, Plot::sensors, 200, 1);
    EXPECT_EQ(column(chart, "blue on the left, inside").front(), 0);
    EXPECT_NEAR(column(chart, "blue on the left, inside").back(), 200, 30);
    EXPECT_NEAR(column(chart, "orange on the left, inside").back(), 200, 30);
}

TEST(Presets, BrownianGrainsSpreadInProportionToTheTime) {
    // Every stretch of the run serves as a start, as the grains are few.
    Simulation simulation(load_scene("brownian"));
    std::vector<Snapshot> states;
    for (int look = 0; look < 12; ++look) {
        states.push_back(simulation.snapshot());
        simulation.advance(3);
    }
    const auto spread = [&](std::size_t lag) {
        const Space space(states[0]);
        double sum = 0;
        for (std::size_t start = 0; start + lag < states.size(); ++start) {
            for (std::size_t i = 0; i < 100; ++i) {
                sum += squared(space.unwrapped(states[start + lag].spheres[i]) -
                               space.unwrapped(states[start].spheres[i]));
            }
        }
        return sum / static_cast<double>(states.size() - lag);
    };
    EXPECT_NEAR(std::log2(spread(4) / spread(2)), 1, 0.25);
    const Mixture mixture(states[0]);
    EXPECT_NEAR(spread(2) / 100 / theory::mean_squared_displacement(mixture, mixture.species[0], 6),
                1, 0.2);
}

TEST(Presets, CrystalKeepsItsLatticeButMeltsWithMoreRoom) {
    const Scene crystal = load_scene("crystal");
    EXPECT_LT(defined(measured(crystal, 0, 3).msd), 0.05);
    EXPECT_GT(defined(measured(scene_with("box.packing=0.45", crystal), 0, 10).msd), 0.8);
}

TEST(Presets, InHeadOnEachBallLeavesAtHalfTheSpeed) {
    const std::vector<Particle> balls = state_after(load_scene("headon"), 3).spheres;
    EXPECT_TRUE(near(balls.at(0).velocity, {-1, 0, 0}, 1e-14));
    EXPECT_TRUE(near(balls.at(1).velocity, {1, 0, 0}, 1e-14));
}

TEST(Presets, InGlancingTheBallsPartAtARightAngle) {
    // The normal is (0.8, 0.6), and the target takes the 1.6 along it.
    const std::vector<Particle> balls = state_after(load_scene("glancing"), 3).spheres;
    EXPECT_TRUE(near(balls.at(0).velocity, 1.2 * Vec3{0.6, -0.8, 0}, 1e-13));
    EXPECT_TRUE(near(balls.at(1).velocity, 1.6 * Vec3{0.8, 0.6, 0}, 1e-13));
}

}  // namespace
}  // namespace carom::test
