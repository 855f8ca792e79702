#include "model/space.hpp"
#include "support/both_solvers.hpp"
#include "support/engines.hpp"

namespace carom::test {
namespace {

Scene heap(const std::string& more) {
    return scene_with(
        "box.size=[7,25,7] fill.count=400 physics.gravity=[0,-9.81,0] physics.restitution=0.3 "
        "physics.friction=0.5 " +
        more);
}

/// Runs to t = 15, and checks the overlap and the ledger on the way.
Simulation settled(const Scene& scene) {
    Simulation simulation(scene);
    const Measurements start = simulation.measure();
    for (int look = 0; look < 300; ++look) {
        simulation.advance(0.05);
        const Measurements now = simulation.measure();
        EXPECT_LT(now.max_overlap, 0.05);
        EXPECT_NEAR(now.energy_error, 0, 1e-3);
        EXPECT_LT(now.kinetic_energy + now.potential_energy,
                  1.001 * (start.kinetic_energy + start.potential_energy));
    }
    EXPECT_LT(simulation.measure().max_overlap, 0.01);
    return simulation;
}

/// The share of a horizontal slab that spheres fill.
double packing_between(const Snapshot& pile, double low, double high) {
    double volume = 0;
    for (const Particle& sphere : pile.spheres) {
        const auto below = [&](double height) {
            const double cap =
                std::clamp(height - sphere.position.y + sphere.radius, 0.0, 2 * sphere.radius);
            return std::numbers::pi * cap * cap * (sphere.radius - cap / 3);
        };
        volume += below(high) - below(low);
    }
    return volume / (pile.box.size.x * pile.box.size.z * (high - low));
}

void set_rules(Engine& engine, const std::string& settings) {
    engine.apply(commands_for(settings));
}

TEST(Pile, ComesToRestAndStaysForTenMinutesWithoutSleeping) {
    Simulation simulation = settled(heap("physics.sleep=false fill.count=200"));
    const double height = simulation.measure().potential_energy;
    for (int minute = 0; minute <= 10; ++minute) {
        ASSERT_LT(mean_speed(simulation.snapshot()), 1e-3) << "after minute " << minute;
        if (minute < 10) simulation.advance(60);
    }
    EXPECT_LT(simulation.measure().max_overlap, 0.01);
    EXPECT_NEAR(simulation.measure().potential_energy / height, 1, 1e-3);
    EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-3);
}

TEST(Pile, OfBouncySpheresOrOfDiscsComesToRestToo) {
    for (const char* more : {"physics.restitution=0.8",
                             "physics.dimensions=2 box.size=[20,40,1] fill.radius=[0.4,0.5]"}) {
        Simulation simulation = settled(heap(more));
        simulation.advance(15);
        EXPECT_LT(mean_speed(simulation.snapshot()), 1e-3) << more;
    }
}

TEST(Pile, PacksMoreDenselyWithoutFriction) {
    const std::string wide = "box.size=[9,40,9] box.periodic=[true,false,true] fill.count=1200 ";
    EXPECT_NEAR(packing_between(state_after(heap(wide + "physics.friction=0"), 10), 3, 9), 0.635,
                0.015);
    EXPECT_NEAR(packing_between(state_after(heap(wide), 10), 3, 9), 0.585, 0.035);
}

TEST(Pile, OfMillimetreGrainsOrOfBouldersSettlesUntuned) {
    for (const double diameter : {1e-3, 30.0}) {
        Scene scene = heap("fill.temperature=0 physics.rolling_friction=0.01");
        scene.box.size *= diameter;
        scene.fills[0].radius = {diameter / 2, diameter / 2};
        const Snapshot end = state_after(scene, 15 * std::sqrt(diameter));
        EXPECT_LT(overlap_by_all_pairs(end), 0.01);
        EXPECT_LT(mean_speed(end), 1e-3 * std::sqrt(diameter));
    }
}

class SleepingPile : public testing::Test {
protected:
    void SetUp() override {
        engine_.advance_to(20);
        ASSERT_EQ(mean_speed(engine_.snapshot()), 0);
    }
    Engine engine_{
        heap("fill.count=150 physics.friction=0.5 physics.rolling_friction=0.05 "
             "box.periodic=[true,false,true]")};
};

TEST_F(SleepingPile, StillWeighsOnTheFloor) {
    engine_.reset_measurements();
    engine_.advance_to(620);
    EXPECT_NEAR(defined(measure_now(engine_).wall_pressure) * 2 * 49, 150 * 9.81, 1);
}

TEST_F(SleepingPile, WakesWhenGravityChanges) {
    set_rules(engine_, "physics.gravity=[0,9.81,0]");
    engine_.advance_to(21);
    EXPECT_NEAR(measure_now(engine_).momentum.y / 150, 9.81, 0.1);
}

TEST_F(SleepingPile, IsHandedToTheExactSolverWithoutAJumpAndCanBeHeatedAndDroppedAgain) {
    const Snapshot before = engine_.snapshot();
    set_rules(engine_, "physics.gravity=[0,0,0] physics.restitution=1 physics.friction=0");
    const Snapshot after = engine_.snapshot();
    EXPECT_EQ(measure_now(engine_).solver, "exact");
    EXPECT_EQ(after.time, before.time);
    EXPECT_LT(overlap_by_all_pairs(after), 1e-9);
    for (std::size_t i = 0; i < after.spheres.size(); ++i) {
        EXPECT_LT(length(Space(after).nearest_image(after.spheres[i].position -
                                                    before.spheres[i].position)),
                  0.1);
    }
    engine_.apply(commands_for("fill.temperature=2"));
    engine_.advance_to(40);
    EXPECT_NEAR(defined(measure_now(engine_).temperature), 2, 1e-9);

    const Snapshot gas = engine_.snapshot();
    set_rules(engine_, "physics.gravity=[0,-9.81,0] physics.restitution=0.3");
    EXPECT_EQ(measure_now(engine_).solver, "stepped");
    EXPECT_TRUE(same_bits(engine_.snapshot(), gas));
    engine_.advance_to(50);
    EXPECT_NEAR(measure_now(engine_).energy_error, 0, 1e-3);
}

TEST(Sleep, EndsWhenASpheresSupportIsKnockedAway) {
    // Two balls sleep, one on the other, long before the third arrives.
    Simulation simulation(
        scene_with("box.size=[60,5,5] physics.gravity=[0,-9.81,0] physics.restitution=0.9 "
                   "sphere.0.position=[50,0.5,2] "
                   "sphere.1.position=[50,1.5,2] sphere.2.position=[1,0.5,2] "
                   "sphere.2.velocity=[5,0,0] sphere.2.mass=5"));
    simulation.advance(9);
    EXPECT_EQ(simulation.snapshot().spheres[1].velocity, Vec3{0});
    EXPECT_GT(simulation.snapshot().spheres[1].position.y, 1.49);
    simulation.advance(12);
    EXPECT_LT(simulation.snapshot().spheres[1].position.y, 1);
}

TEST(AutoSolver, IsSteppedOnlyWhereSpheresCanStayInContact) {
    const auto solver = [](const std::string& more) {
        return Simulation(scene_with("sphere.position=5 " + more)).measure().solver;
    };
    EXPECT_EQ(solver("physics.restitution=0.5 physics.friction=1"), "exact");
    for (const char* cause : {"physics.restitution=0.09", "physics.stick=true"})
        EXPECT_EQ(solver(cause), "stepped") << cause;
    const std::string gravity = "physics.gravity=[0,-1,0] ";
    EXPECT_EQ(solver(gravity), "exact");
    EXPECT_EQ(solver(gravity + "material.name=unused material.restitution=0"), "exact");
    for (const char* cause : {"physics.restitution=0.99", "physics.restitution_falloff=0.1",
                              "physics.friction=0.1", "sphere.position=[5,0.5,5]",
                              "material.name=felt material.restitution=0.2 box.material=felt"}) {
        EXPECT_EQ(solver(gravity + cause), "stepped") << cause;
    }
    const Snapshot lying = state_after(scene_with(gravity + "sphere.position=[5,0.5,5]"), 100);
    EXPECT_TRUE(near(lying.spheres[0].position, {5, 0.5, 5}, 1e-3));
}

}  // namespace
}  // namespace carom::test
