#include <set>

#include "carom/io.hpp"
#include "model/space.hpp"
#include "support/both_solvers.hpp"
#include "support/engines.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

// Inlets and outlets.

namespace carom::test {
namespace {

class Flow : public InEachSolver {
protected:
    const std::string pump_and_vent =
        "inlet.region=[[1,6,4],[8,10,7]] inlet.rate=50 inlet.radius=[0.05,0.15] "
        "inlet.temperature=4 "
        "outlet.region=[[0,0,0],[10,1,10]] ";
};

INSTANTIATE_TEST_SUITE_P(Solvers, Flow, solver_names);

TEST_P(Flow, KeepsItsRateAndClosesTheLedger) {
    for (const char* laws : {"", "physics.gravity=[0,-3,0]", "box.periodic=[true,false,true]",
                             "physics.dimensions=2 physics.restitution=0.9 physics.friction=0.2"}) {
        SCOPED_TRACE(laws);
        Simulation simulation(scene(pump_and_vent + "fill.count=20 fill.radius=0.3 " + laws), 1);
        for (int look = 1; look <= 20; ++look) {
            simulation.advance(0.5);
            const Measurements m = simulation.measure();
            ASSERT_NEAR(static_cast<double>(m.inserted), 25 * look, 1);
            ASSERT_EQ(m.spheres, 20 + m.inserted - m.removed);
            ASSERT_NEAR(m.energy_error, 0, tolerance());
            ASSERT_LT(overlap_by_all_pairs(simulation.snapshot()), is_exact() ? 1e-9 : 0.01);
        }
        EXPECT_GT(simulation.measure().removed, 50);
    }
}

TEST_P(Flow, GivesSpheresTheInletsValuesAndFreshIdsInOrder) {
    Simulation simulation(
        scene("box.size=100 sphere.position=[1,1,1] sphere.id=40 material.name=lead "
              "inlet.region=[[20,20,20],[80,80,80]] inlet.rate=4000 inlet.count=900 inlet.from=0.1 "
              "inlet.radius=[0.1,0.3] inlet.density=3 inlet.material=lead inlet.type=7 "
              "inlet.velocity=[5,0,0] inlet.temperature=0.02"),
        1);
    simulation.advance(0.08);
    EXPECT_EQ(simulation.measure().inserted, 0);
    simulation.advance(0.42);
    const Snapshot now = simulation.snapshot();
    ASSERT_EQ(now.spheres.size(), 901);
    double twice_thermal = 0;
    double radii = 0;
    for (std::size_t i = 1; i < now.spheres.size(); ++i) {
        const Particle& s = now.spheres[i];
        ASSERT_EQ(s.id, 40 + i);
        ASSERT_EQ(s.type, 7);
        ASSERT_EQ(s.material, 1);
        ASSERT_NEAR(s.mass, 3 * ball_volume(s.radius, 3), 1e-12);
        twice_thermal += s.mass * squared(s.velocity - Vec3{5, 0, 0});
        radii += s.radius;
    }
    EXPECT_NEAR(twice_thermal / 2700, 0.02, 0.002);
    EXPECT_NEAR(radii / 900, 0.2, 0.008);
}

TEST_P(Flow, ClosesAtItsTime) {
    const Scene closing = scene(pump_and_vent + "time=100 inlet.from=101 inlet.until=103");
    EXPECT_EQ(measured(closing, 0, 5).inserted, 100);
}

TEST_P(Flow, WaitsWhereThereIsNoRoomAndDoesNotRushAfterwards) {
    Simulation simulation(
        scene(
            "box.size=[400,10,10] sphere.position=[5,5,5] sphere.radius=3 "
            "sphere.velocity=[0,0,1e-9] "
            "inlet.region=[[4,4,4],[6,6,6]] inlet.rate=10 inlet.radius=0.1 inlet.velocity=[9,0,0]"),
        1);
    simulation.advance(5);
    EXPECT_EQ(simulation.measure().inserted, 0);
    simulation.remove(1);
    simulation.advance(2);
    EXPECT_NEAR(static_cast<double>(simulation.measure().inserted), 20, 1);
}

TEST_P(Flow, FillsAStillRegionAndThenCostsNothing) {
    const Measurements m = measured(scene("inlet.region=[[0,0,0],[3,3,3]] inlet.rate=1e9"), 0, 20);
    EXPECT_GE(m.spheres, 6);
    EXPECT_LE(m.spheres, 27);
    EXPECT_EQ(m.max_overlap, 0);
}

TEST_P(Flow, RemovesASphereWhenItsCentreEnters) {
    for (const char* region : {"[[7,0,0],[9,10,10]]", "[[7,4,4],[7,6,6]]"}) {
        Simulation simulation(
            scene(std::string("sphere.position=[1,5,5] sphere.velocity=[2,0,0] outlet.region=") +
                  region),
            1);
        const double margin = is_exact() ? 1e-9 : 0.02;
        simulation.advance(3 - margin);
        EXPECT_EQ(simulation.measure().spheres, 1);
        simulation.advance(2 * margin);
        const Measurements m = simulation.measure();
        EXPECT_EQ(m.removed, 1);
        EXPECT_EQ(m.spheres, 0);
        EXPECT_DOUBLE_EQ(m.added_energy, -2);
    }
}

TEST_P(Flow, CatchesACentreThatOnlyDipsIn) {
    // The centre turns at a height of 0.5, within one step.
    const std::string ball =
        "sphere.position=[5,9.2,5] sphere.velocity=[0,-500,0] physics.step=0.1 ";
    EXPECT_EQ(measured(scene(ball + "outlet.region=[[0,0,0],[10,0.501,10]]"), 0, 0.1).removed, 1);
    EXPECT_EQ(measured(scene(ball + "outlet.region=[[0,0,0],[10,0.499,10]]"), 0, 0.1).removed, 0);
    // Thrown up from 1 at 4, under a gravity of 2, it peaks at 5.
    const std::string thrown =
        "sphere.position=[5,1,5] sphere.velocity=[0,4,0] physics.gravity=[0,-2,0] ";
    EXPECT_EQ(measured(scene(thrown + "outlet.region=[[0,4.9999,0],[10,9,10]]"), 0, 3).removed, 1);
    EXPECT_EQ(measured(scene(thrown + "outlet.region=[[0,5.0001,0],[10,9,10]]"), 0, 3).removed, 0);
}

TEST_P(Flow, FindsAnOutletManyPeriodsAway) {
    // Along y it comes level with the outlet from time 90 on, and along x at 3, 13, and so on.
    Simulation simulation(
        scene("box.periodic=true sphere.position=[1,1,5] sphere.velocity=[-1,0.05,0] "
              "outlet.region=[[7,5.5,0],[8,9,10]]"),
        1);
    simulation.advance(92.9);
    EXPECT_EQ(simulation.measure().removed, 0);
    simulation.advance(0.2);
    EXPECT_EQ(simulation.measure().removed, 1);
}

TEST_P(Flow, TakesOnlyTheOutletsMaterial) {
    const Snapshot end =
        state_after(scene("material.name=a fill.count=30 fill.1.count=20 fill.1.material=a "
                          "outlet.region=[[0,0,0],[5,10,10]] outlet.material=a"),
                    150);
    EXPECT_EQ(end.spheres.size(), 30);
    EXPECT_TRUE(
        std::ranges::all_of(end.spheres, [](const Particle& s) { return s.material == 0; }));
}

TEST(Effusion, EmptiesABoxAtKnudsensRateWhateverTheCount) {
    // Through a hole of area A, a share A √(T / 2πm) / V leaves in unit time.
    for (const int count : {1500, 6000}) {
        const Measurements m =
            measured(scene_with("box.size=20 box.temperature=1 fill.radius=0.01 fill.count=" +
                                std::to_string(count) + " outlet.region=[[0,6,6],[0.011,14,14]]"),
                     0, 80);
        const double expected =
            count * (1 - std::exp(-80 * 64 / std::sqrt(2 * std::numbers::pi) / 8000));
        EXPECT_NEAR(static_cast<double>(m.removed), expected, 3.5 * std::sqrt(expected));
        EXPECT_NEAR(defined(m.mean_temperature), 1, 0.05);
        EXPECT_NEAR(m.energy_error, 0, 1e-11);
    }
}

TEST_P(Flow, IsTheSameRunHoweverItIsCutCopiedOrSaved) {
    const Scene busy =
        scene(pump_and_vent +
              "fill.count=60 fill.radius=0.3 box.pressure=0.3 box.wall_speed=1 "
              "obstacle.center=[5,3,5] obstacle.size=[4,0.1,4] obstacle.removed_at=1.7 "
              "physics.restitution=0.95");
    Engine whole(busy, {.threads = 1});
    whole.advance_to(4);

    const Folder folder;
    Engine cut(busy, {.threads = 2});
    for (double time = 0.013; time < 2.5; time *= 1.5) {
        while (!cut.advance_to(time, 7)) cut = Engine(cut);
        cut.reset_measurements();
    }
    cut.advance_to(4);
    EXPECT_TRUE(same_bits(whole.snapshot(), cut.snapshot()));

    Simulation first(busy, 1);
    for (const double duration : {1.25, 1.25, 1.5}) {
        first.advance(duration);
        first.save(folder / "run.carom");
        first = Simulation(load_scene(folder / "run.carom"), 2);
    }
    EXPECT_THAT(first.notes(), testing::IsEmpty());
    EXPECT_TRUE(same_bits(whole.snapshot(), first.snapshot()));
    const Measurements expected = measure_now(whole);
    EXPECT_EQ(first.measure().removed, expected.removed);
    EXPECT_EQ(first.measure().mean_temperature, expected.mean_temperature);
}

TEST_P(Flow, GoesOnFromASavedStateWithItsCountAndItsIds) {
    const Folder folder;
    for (const char* name : {"state.toml", "state.xyz", "state.dump"}) {
        SCOPED_TRACE(name);
        Simulation first(scene("inlet.region=[[4,8,4],[6,10,6]] inlet.rate=0.5 inlet.count=5 "
                               "inlet.velocity=[0,-20,0] outlet.region=[[0,0,0],[10,1,10]]"),
                         1);
        first.advance(6);
        ASSERT_EQ(first.measure().removed, 3);
        first.save(folder / name);
        Simulation second(load_scene(folder / name), 1);
        second.advance(1.1);
        ASSERT_EQ(second.snapshot().spheres.size(), 1);
        EXPECT_EQ(second.snapshot().spheres[0].id, 4);
        second.advance(20);
        EXPECT_EQ(second.measure().inserted, 2);
    }
}

TEST_P(Flow, FollowsEditsWithoutLosingItsProgress) {
    Simulation simulation(scene(pump_and_vent + "inlet.count=100"), 1);
    simulation.advance(1);
    simulation.set("physics.friction", "0.1");
    simulation.set("inlet.rate", "10");
    simulation.advance(10);
    EXPECT_EQ(simulation.measure().inserted, 100);
    simulation.set("inlet.count", "200");
    simulation.advance(1);
    EXPECT_EQ(simulation.measure().inserted, 110);
    simulation.set("outlet.0", "");
    simulation.set("inlet.rate", "0");
    const std::int64_t count = simulation.measure().spheres;
    simulation.advance(2);
    EXPECT_EQ(simulation.measure().spheres, count);
}

TEST_P(Flow, ReportsCollisionsByTheirIds) {
    Simulation simulation(scene(pump_and_vent + "fill.count=40"), 1);
    Simulation twin = simulation;
    std::vector<CollisionEvent> in_pieces;
    for (int piece = 0; piece < 180; ++piece) {
        std::set<std::int64_t> present;
        for (const Particle& s : twin.snapshot().spheres) present.insert(s.id);
        const std::int64_t newest = 40 + twin.measure().inserted;
        for (const CollisionEvent& event : twin.advance_with_collisions(1.0 / 60)) {
            ASSERT_TRUE(present.contains(event.id) || event.id > newest);
            in_pieces.push_back(event);
        }
    }
    const std::vector<CollisionEvent> at_once = simulation.advance_with_collisions(3);
    EXPECT_GT(at_once.size(), 100);
    EXPECT_TRUE(
        std::ranges::equal(at_once, in_pieces, {}, &CollisionEvent::id, &CollisionEvent::id));
}

TEST_P(Flow, HoldsMemoryOnlyForThoseThatArePresent) {
    Engine engine(scene("inlet.region=[[0,8,0],[10,10,10]] inlet.rate=200 inlet.radius=0.1 "
                        "inlet.velocity=[0,-20,0] outlet.region=[[0,0,0],[10,1,10]]"),
                  {.threads = 1});
    engine.advance_to(2);
    const std::size_t early = engine.checkpoint_bytes();
    engine.advance_to(20);
    EXPECT_LT(engine.checkpoint_bytes(), 2 * early);
}

TEST(PouredPile, ComesToRestAndPressesWithItsWeight) {
    Simulation simulation(
        scene_with(
            "box.size=[5,40,5] physics.gravity=[0,-9.81,0] physics.restitution=0.3 "
            "physics.friction=0.4 physics.rolling_friction=0.1 inlet.region=[[0,20,0],[5,24,5]] "
            "inlet.rate=60 inlet.count=300 inlet.radius=[0.4,0.5] inlet.velocity=[0,-3,0]"),
        1);
    simulation.advance(12);
    EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-3);
    simulation.reset_measurements();
    simulation.advance(1);
    const Measurements m = simulation.measure();
    ASSERT_EQ(m.spheres, 300);
    double weight = 0;
    for (const BoundaryForce& wall : m.forces) weight -= wall.force.value_or(Vec3{0}).y;
    EXPECT_NEAR(weight, 300 * 9.81, 15);
    EXPECT_LT(m.max_overlap, 0.01);

    // An outlet under the sleeping pile drains all of it.
    simulation.set("outlet.region", "[[0,0,0],[5,1,5]]");
    simulation.advance(4);
    EXPECT_EQ(simulation.measure().removed, 300);
}

TEST(FlowKeys, ThatAreWrongNameTheCauseAndTheRemedy) {
    const std::string inlet = "inlet.rate=1 inlet.region=[[0,0,0],[5,5,5]] ";
    EXPECT_THAT(start_refusal(inlet + "inlet.radius=3"),
                mentions("inlet.0.region", "at least a diameter, 6"));
    EXPECT_THAT(start_refusal(inlet + "inlet.from=2 inlet.until=1"),
                mentions("inlet.0.until", "later"));
    EXPECT_THAT(start_refusal(inlet + "inlet.material=tin"),
                mentions("inlet.0.material", "\"tin\""));
    EXPECT_THAT(start_refusal("outlet.region=[[1,0,0],[0,1,1]]"),
                mentions("negative size along x"));
    EXPECT_THAT(start_refusal("outlet.name=a outlet.1.name=a"), mentions("two outlets are named"));
    EXPECT_THAT(Simulation(scene_with("inlet.rate=1 inlet.region=[[0,20,0],[5,25,5]]")).notes(),
                testing::ElementsAre(mentions("inlet.0", "along y")));
}

TEST(FillKeys, GiveANameATypeAndAVelocity) {
    const Snapshot start = state_after(
        scene_with("fill.count=5 fill.1.name=wind fill.wind.velocity=[3,0,0] fill.wind.type=4"), 0);
    Vec3 sum{0};
    for (const Particle& sphere : std::span(start.spheres).subspan(5)) {
        sum += sphere.velocity;
        EXPECT_EQ(sphere.type, 4);
    }
    EXPECT_TRUE(near(sum / 100.0, {3, 0, 0}, 1e-12));
}

}  // namespace
}  // namespace carom::test
