#include <fmt/format.h>

#include "model/space.hpp"
#include "support/both_solvers.hpp"
#include "support/piles.hpp"

namespace carom::test {
namespace {

const std::string earth = "physics.gravity=[0,-9.81,0] ";

template <class... Parts>
std::string joined(const Parts&... parts) {
    std::string text;
    ((text += parts), ...);
    return text;
}

/// Looks 200 times, and returns the last measurements.
Measurements keeps_promises(const std::string& settings, double duration) {
    SCOPED_TRACE(settings);
    Simulation simulation(scene_with(settings), 1);
    Measurements now;
    for (int look = 0; look < 200 && !testing::Test::HasFailure(); ++look) {
        simulation.advance(duration / 200);
        now = simulation.measure();
        EXPECT_LT(now.max_overlap, 0.05);
        EXPECT_NEAR(now.energy_error, 0, 1e-3);
        const Snapshot state = simulation.snapshot();
        for (const Particle& sphere : state.spheres)
            EXPECT_EQ(clamp(sphere.position, Vec3{0}, state.box.size), sphere.position);
    }
    return now;
}

Simulation rested(const Scene& scene, double duration) {
    Simulation simulation(scene, 1);
    simulation.advance(duration);
    return simulation;
}

TEST(ContactForces, CarryTheWeightOfEachSphereAndOfThePile) {
    for (const std::string more :
         {"physics.sleep=true", "physics.sleep=false physics.dimensions=2 box.size=[12,30,1]",
          "physics.friction=2 box.periodic=[true,false,true] physics.gravity=[1,-9,-0.5] "
          "physics.rolling_friction=0.3"}) {
        SCOPED_TRACE(more);
        Simulation pile =
            rested(scene_with(joined(
                       earth,
                       "box.size=[6,20,6] fill.count=150 fill.radius=[0.35,0.55] fill.density=2 "
                       "physics.restitution=0.3 physics.friction=0.5 physics.rolling_friction=0.05 "
                       "obstacle.shape=sphere obstacle.center=[3,1,3] obstacle.radius=1.2 ",
                       more)),
                   20);
        const Snapshot state = pile.snapshot();
        std::map<std::int64_t, Vec3> net;
        for (const Contact& contact : *state.contacts) {
            net[contact.id] += contact.force;
            if (contact.other.kind == Partner::Kind::sphere) net[contact.other.id] -= contact.force;
        }
        Vec3 weight{0};
        for (const Particle& sphere : state.spheres) {
            const Vec3 own = sphere.mass * state.physics.gravity;
            EXPECT_TRUE(near(net[sphere.id], -own, 0.005 * length(own))) << sphere.id;
            weight += own;
        }
        pile.reset_measurements();
        pile.advance(1);
        Vec3 carried{0};
        for (const BoundaryForce& boundary : pile.measure().forces)
            carried += boundary.force.value_or(Vec3{0});
        EXPECT_TRUE(near(carried, weight, 0.005 * length(weight)));
    }
}

TEST(ContactForces, GiveTheStressThatTheWeightAboveEachHeightDemands) {
    Simulation pile = rested(
        scene_with(earth +
                   "box.size=[6,20,6] box.periodic=[true,false,true] fill.count=200 "
                   "physics.restitution=0.3 physics.friction=0.5 physics.rolling_friction=0.05"),
        10);
    pile.reset_measurements();
    pile.advance(1);
    // The stress is that between spheres, so it starts at the centres of the lowest layer.
    double moment = 0;
    for (const Particle& sphere : pile.snapshot().spheres)
        moment += 9.81 * (sphere.position.y - 0.5);
    const Measurements m = pile.measure();
    EXPECT_NEAR(m.stress.value_or(Mat3{0})[1][1] * m.volume / moment, 1, 0.005);
}

TEST(ContactForces, FollowAStiffnessThatTheSceneGives) {
    for (const int substeps : {1, 4, 200}) {
        const Simulation stack =
            rested(scene_with(fmt::format(
                       "{}physics.restitution=0.3 physics.stiffness=1e4 physics.substeps={} "
                       "sphere.0.position=[5,0.6,5] sphere.1.position=[5,1.7,5]",
                       earth, substeps)),
                   10);
        const std::vector<Particle> spheres = stack.snapshot().spheres;
        EXPECT_NEAR(0.5 - spheres[0].position.y, 2 * 9.81e-4, 1e-5) << substeps;
        EXPECT_NEAR(1.5 - spheres[1].position.y, 3 * 9.81e-4, 1e-5) << substeps;
    }
}

TEST(SavedPile, GoesOnWithItsContactsAsItWas) {
    for (const std::string more :
         {"", "physics.rolling_friction=0.1", "physics.stick=true fill.count=100"}) {
        Simulation pile = rested(column_scene(1, "fill.count=400 " + more),
                                 more.starts_with("physics.stick") ? 20 : 8);
        const double load = floor_load(pile);
        const Snapshot saved = pile.snapshot();
        EXPECT_NEAR(Simulation(scene_at(saved)).snapshot().contacts->size(), saved.contacts->size(),
                    5);
        Simulation resumed = rested(scene_at(saved), 3);
        EXPECT_NEAR(floor_load(resumed) / load, 1, 0.02) << more;
        // A clump that is stuck together sways for long.
        pile.advance(3);
        EXPECT_LT(mean_speed(resumed.snapshot()),
                  1e-3 + 2 * std::max(mean_speed(saved), mean_speed(pile.snapshot())))
            << more;
    }
}

TEST(SavedPile, WithoutContactsOrWithWrongOnesSettlesUnderItsOwnWeight) {
    const Snapshot saved = rested(column_scene(2, "fill.count=400"), 6).snapshot();
    std::vector<Contact> wrong = *saved.contacts;
    for (Contact& contact : wrong) contact.other.id += 7;
    for (const auto& contacts : {{}, std::make_shared<const std::vector<Contact>>(wrong)}) {
        Scene scene = scene_at(saved);
        scene.contacts = contacts;
        Simulation resumed = rested(scene, 4);
        EXPECT_LT(resumed.measure().max_overlap, 0.01);
        EXPECT_NEAR(resumed.measure().energy_error, 0, 1e-3);
        // Janssen's formula gives 0.4 of the weight with all of the walls' friction, and 1 with
        // none.
        EXPECT_THAT(floor_load(resumed) / 400, testing::AllOf(testing::Gt(0.4), testing::Lt(1)));
    }
}

TEST(SavedPile, ThatIsPressedTooDeepIsPushedOutGently) {
    Simulation stack(scene_with(earth +
                                "time=1 physics.restitution=0.3 physics.sleep=false "
                                "sphere.0.position=[5,0.47,5] sphere.1.position=[5,1.43,5]"));
    for (int look = 0; look < 100; ++look) {
        stack.advance(0.1);
        ASSERT_LT(mean_speed(stack.snapshot()), 0.2);
        ASSERT_NEAR(stack.measure().energy_error, 0, 1e-3);
    }
    EXPECT_LT(stack.measure().max_overlap, 0.01);
}

TEST(HardContacts, AHeavyBallFallsOnLightOnes) {
    const std::string rough = earth + "physics.friction=0.5 ";
    for (const std::string mass : {"1000", "10000"}) {
        keeps_promises(joined(rough,
                              "seed=2 box.size=[8,14,8] physics.restitution=0.5 fill.count=100 "
                              "sphere.position=[4,13,4] sphere.mass=",
                              mass),
                       5);
        const Measurements end = keeps_promises(
            joined(
                rough,
                "box.size=[1.0001,10,1.0001] physics.restitution=0.2 "
                "sphere.0.position=[0.50005,0.5,0.50005] sphere.1.position=[0.50005,2.5,0.50005] "
                "sphere.1.mass=",
                mass),
            10);
        EXPECT_LT(end.max_overlap, 0.01);
        EXPECT_LT(end.kinetic_energy, 1e-6);
    }
}

TEST(HardContacts, AGiantRestsOnGrainsAHundredTimesSmaller) {
    const Measurements end = keeps_promises(
        earth +
            "box.size=[1.2,3,1] physics.dimensions=2 physics.restitution=0.3 physics.friction=0.5 "
            "physics.rolling_friction=0.2 sphere.position=[0.6,0.6,0.5] sphere.mass=10000 "
            "fill.count=150 fill.radius=0.005 fill.temperature=0 "
            "fill.region=[[0.2,0,0],[1,0.05,1]]",
        1);
    EXPECT_LT(end.max_overlap, 0.01);
}

TEST(HardContacts, ARoughPistonStallsBeforeItCrushes) {
    for (const std::string seed : {"3", "4", "5"}) {
        const Measurements end = keeps_promises(
            joined(earth, "seed=", seed,
                   " fill.count=40 fill.radius=0.05 fill.temperature=0.1 box.size=[2.97,2.77,2.84] "
                   "box.target_size=[1.49,2.77,2.84] box.wall_speed=4 physics.dimensions=2 "
                   "physics.restitution_falloff=0.696 physics.friction=2"),
            2);
        EXPECT_LT(end.max_overlap, 0.01);
    }
}

TEST(HardContacts, AnElasticMixtureLosesNothing) {
    for (const std::string more : {"seed=5", "seed=6", "sphere.position=[4,0.5,5]"}) {
        const Measurements end = keeps_promises(
            joined(earth,
                   "box.size=[8,6,10] physics.dimensions=2 physics.solver=stepped fill.0.count=4 "
                   "fill.0.mass=10000 fill.1.count=3 ",
                   more),
            5);
        EXPECT_EQ(end.dissipated_energy, 0);
    }
}

TEST(HardContacts, AThermalFloorCarriesAHeavyBall) {
    keeps_promises(earth +
                       "seed=4 box.size=[9.5,13,11] box.temperature=0.1 physics.restitution=0.3 "
                       "fill.0.count=1 fill.0.mass=10000 fill.1.count=75",
                   10);
}

TEST(HardContacts, ALoadThatNoSpringHoldsStopsTheRunAndLeavesItsState) {
    // So narrow a wedge multiplies the ball's weight by a hundred, and the springs are soft.
    Simulation simulation(scene_with(
        earth +
        "box.size=[10,40,1] physics.dimensions=2 physics.restitution=0 physics.stiffness=1000 "
        "sphere.position=[5,20.1,0.5] obstacle.0.center=[4,20,0] obstacle.0.size=[1,38,1] "
        "obstacle.0.rotation=[0,0,1,0.3] obstacle.1.center=[6,20,0] obstacle.1.size=[1,38,1] "
        "obstacle.1.rotation=[0,0,1,-0.3]"));
    EXPECT_THAT(error_from([&] { simulation.advance(1000); }),
                mentions("of a diameter", "physics.stiffness"));
    EXPECT_LT(simulation.measure().max_overlap, 0.05);
    EXPECT_NO_THROW(Simulation(scene_at(simulation.snapshot())));
}

TEST(Seams, BetweenFlushBoxesAreNotFelt) {
    for (const std::string more : {"sphere.position=[15,1.5,2]", "sphere.position=[15,1.501,2]",
                                   "sphere.position=[15,1.5,2] sphere.spin=0 physics.restitution=1",
                                   "sphere.position=[19,1.5,2] sphere.velocity=[5,0,0] "
                                   "sphere.spin=[0,0,-10] physics.rolling_friction=0.1"}) {
        const std::string ball =
            joined(earth,
                   "box.size=[40,6,4] physics.restitution=0.8 physics.friction=0.5 "
                   "sphere.velocity=[30,0,0] sphere.spin=[0,0,-60] ",
                   more);
        Simulation two(scene_with(ball + " obstacle.0.center=[10,0.5,2] obstacle.0.size=[20,1,4] "
                                         "obstacle.1.center=[30,0.5,2] obstacle.1.size=[20,1,4]"));
        Simulation one(scene_with(ball + " obstacle.center=[20,0.5,2] obstacle.size=[40,1,4]"));
        for (int look = 0; look < 30; ++look) {
            one.advance(1.0 / 60);
            two.advance(1.0 / 60);
            ASSERT_TRUE(
                near(two.snapshot().spheres[0].velocity, one.snapshot().spheres[0].velocity, 1e-3))
                << more;
        }
        EXPECT_GT(two.snapshot().spheres[0].position.x, 20.5);
    }
}

TEST(Seams, ButALowStepIs) {
    const Snapshot end =
        state_after(scene_with(earth + "box.size=[40,6,4] physics.restitution=0 "
                                       "sphere.position=[19,0.5,2] sphere.velocity=[10,0,0] "
                                       "obstacle.center=[30,0,2] obstacle.size=[20,0.02,4]"),
                    0.2);
    // The edge takes the part of the velocity along its normal, whose cosine to the vertical is
    // 0.98.
    EXPECT_NEAR(end.spheres[0].velocity.x, 10 * 0.98 * 0.98, 0.01);
}

}  // namespace
}  // namespace carom::test
