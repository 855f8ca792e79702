#include <map>

#include "support/both_solvers.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using LibraryEdits = InEachSolver;

TEST_P(LibraryEdits, AddUpdateAndRemoveSpheresByIdAndKeepTheLedger) {
    Simulation simulation(scene("fill.count=60"));
    simulation.advance(1);
    const std::vector<Particle> pair{{.position = {3, 5, 5}, .mass = 2, .type = 7},
                                     {.position = {3.2, 5, 5}}};
    EXPECT_THAT(simulation.add(pair), testing::ElementsAre(61, 62));
    simulation.remove(std::vector<std::int64_t>{62, 5});
    EXPECT_EQ(simulation.add({.position = {8, 8, 8}}), 63);
    simulation.update({.id = 61, .velocity = Vec3{0, 4, 0}, .radius = 1.5});

    const Snapshot now = simulation.snapshot();
    ASSERT_EQ(now.spheres.size(), 61);
    EXPECT_EQ(now.spheres[4].id, 6);
    const Particle& grown = now.spheres[59];
    EXPECT_EQ(std::tuple(grown.id, grown.type, grown.mass, grown.radius),
              std::tuple(61, 7, 2, 1.5));
    EXPECT_EQ(grown.velocity, (Vec3{0, 4, 0}));
    EXPECT_LT(overlap_by_all_pairs(now), is_exact() ? 1e-9 : 0.05);
    simulation.advance(1);
    EXPECT_NEAR(simulation.measure().energy_error, 0, is_exact() ? 1e-12 : 1e-3);
}

TEST_P(LibraryEdits, CanEmptyTheBoxAndFillItAgain) {
    Simulation simulation(scene("fill.count=2"));
    simulation.advance(1);
    simulation.remove(std::vector<std::int64_t>{1, 2});
    simulation.advance(1);
    simulation.add({.position = {1, 5, 5}, .velocity = {2, 0, 0}});
    simulation.advance(1);
    EXPECT_TRUE(near(simulation.snapshot().spheres.at(0).position, {3, 5, 5}, 1e-9));
}

TEST_P(LibraryEdits, SetKeysAsTheCommandLineWritesThem) {
    Simulation simulation(scene("sphere.position=[1,5,5] sphere.velocity=[1,0,0]"));
    simulation.set({{"obstacle.0.center", "[5, 5, 5]"}, {"obstacle.0.size", "2"}});
    simulation.set("physics.restitution", "0.5");
    simulation.advance(3.5);  // It hits at 2.5.
    EXPECT_TRUE(near(simulation.snapshot().spheres[0].position, {3, 5, 5}, 1e-6));
    simulation.set("obstacle.0", "");
    EXPECT_TRUE(simulation.scene().obstacles.empty());
    simulation.update({.id = 1, .velocity = Vec3{2, 0, 0}});
    simulation.advance(2);
    EXPECT_TRUE(near(simulation.snapshot().spheres[0].position, {7, 5, 5}, 1e-6));
}

TEST_P(LibraryEdits, FindEachNameWhereEarlierSettingsOfTheBatchLeaveIt) {
    Scene three = scene("sphere.position=1");
    for (const char* name : {"a", "b", "c"}) {
        const Vec3 center{3.0 + 2.0 * static_cast<double>(three.obstacles.size())};
        three.obstacles.push_back({.center = center, .size = Vec3{1}, .name = name});
    }
    Simulation simulation(three);
    simulation.set({{"obstacle.a", ""}, {"obstacle.b", ""}});
    ASSERT_EQ(simulation.scene().obstacles.size(), 1);
    EXPECT_EQ(simulation.scene().obstacles[0].name, "c");

    simulation.set({{"obstacle.c.name", "d"}, {"obstacle.d.center", "4"}});
    EXPECT_EQ(simulation.snapshot().obstacles[0].center, Vec3{4});
}

TEST_P(LibraryEdits, RenameAFillByItsName) {
    Simulation simulation(scene("fill.name=a fill.count=2 fill.1.name=b fill.1.count=2"));
    simulation.set({{"fill.a.mass", "3"}, {"fill.a.name", "c"}, {"fill.b.name", "a"}});
    EXPECT_EQ(simulation.scene().fills[0].name, "c");
    EXPECT_EQ(simulation.snapshot().spheres.front().mass, 3);
    EXPECT_EQ(simulation.snapshot().spheres.back().mass, 1);
}

TEST_P(LibraryEdits, ThatAreRefusedSayWhyAndLeaveTheSameFuture) {
    Simulation simulation(scene("fill.count=30 box.periodic=[true,false,false]"));
    simulation.advance(1);
    Simulation untouched = simulation;
    EXPECT_THAT(error_from([&] { simulation.set("fill.count", "5"); }),
                mentions("fill.0.count", "start again"));
    EXPECT_THAT(error_from([&] { simulation.set("box.size", "12"); }),
                mentions("box.size", "start again"));
    EXPECT_THAT(error_from([&] { simulation.set("physics.gravty", "1"); }), mentions("gravity"));
    EXPECT_THAT(error_from([&] { simulation.set("obstacle.0.size", "1"); }), mentions("center"));
    EXPECT_THAT(error_from([&] { simulation.set("obstacle.3", ""); }), mentions("obstacle.3"));
    EXPECT_THAT(error_from([&] {
                    simulation.remove(std::vector<std::int64_t>{1, 77});
                }),
                mentions("no sphere 77"));
    EXPECT_THAT(error_from([&] { simulation.update({.id = 1, .mass = -1}); }), mentions("mass"));
    EXPECT_THAT(error_from([&] { simulation.add({.material = 2}); }), mentions("material 2"));
    simulation.set("title", "Only a title");
    simulation.advance(1);
    untouched.advance(1);
    EXPECT_TRUE(same_bits(simulation.snapshot(), untouched.snapshot()));
    EXPECT_EQ(simulation.add({.position = Vec3{5}}), 31);
}

TEST_P(LibraryEdits, BetweenShortAdvancesLoseNoTime) {
    Simulation simulation(scene("sphere.position=5"));
    for (int turn = 0; turn < 100; ++turn) {
        simulation.update({.id = 1, .velocity = Vec3{0.001 * turn, 0, 0}});
        simulation.advance(0.007);
    }
    EXPECT_NEAR(simulation.time(), 0.7, 1.0 / 120);
}

TEST_P(LibraryEdits, CollisionsAccountForEveryChangeOfMomentumAndChangeNoBit) {
    const Scene gas = scene(
        "fill.count=150 physics.restitution=0.9 physics.friction=0.3 "
        "box.periodic=[true,false,false] "
        "obstacle.shape=sphere obstacle.center=5 obstacle.radius=2 sphere.id=900 "
        "sphere.position=1");
    Simulation simulation(gas);
    std::map<std::int64_t, Vec3> momenta;
    for (const Particle& sphere : simulation.snapshot().spheres)
        momenta[sphere.id] = sphere.mass * sphere.velocity;
    const std::vector<CollisionEvent> events = simulation.advance_with_collisions(2);
    const Measurements counted = simulation.measure();
    ASSERT_EQ(events.size(), counted.collisions + counted.wall_collisions);
    EXPECT_TRUE(std::ranges::is_sorted(events, {}, &CollisionEvent::time));
    int on_obstacle = 0;
    for (const CollisionEvent& event : events) {
        momenta.at(event.id) += event.impulse;
        EXPECT_LT(dot(event.impulse, event.normal), 0);
        if (event.other.kind == Partner::Kind::sphere) momenta.at(event.other.id) -= event.impulse;
        if (event.other.kind == Partner::Kind::wall) {
            EXPECT_NEAR(event.point[event.other.id / 2], 10 * (event.other.id % 2), 1e-6);
        }
        if (event.other.kind != Partner::Kind::obstacle) continue;
        ++on_obstacle;
        EXPECT_TRUE(near(event.point + 2.0 * event.normal, Vec3{5}, 1e-6));
    }
    EXPECT_GT(on_obstacle, 0);
    for (const Particle& sphere : simulation.snapshot().spheres)
        EXPECT_TRUE(near(momenta[sphere.id], sphere.mass * sphere.velocity, 1e-6)) << sphere.id;
    EXPECT_TRUE(same_bits(simulation.snapshot(), state_after(gas, 2)));
}

INSTANTIATE_TEST_SUITE_P(Solvers, LibraryEdits, solver_names);

Simulation resting_pile(const std::string& more) {
    Simulation pile(
        scene_with("box.size=[6,30,6] fill.count=200 fill.region=[[0,0,0],[6,15,6]] "
                   "physics.gravity=[0,-9.81,0] "
                   "physics.restitution=0.3 physics.friction=0.5 physics.rolling_friction=0.1 " +
                   more));
    pile.advance(12);
    return pile;
}

TEST(PileEdits, ASphereAddedAboveLeavesEveryContactAsItWas) {
    for (const std::string sleep : {"true", "false"}) {
        Simulation pile = resting_pile("physics.sleep=" + sleep);
        const Snapshot before = pile.snapshot();
        ASSERT_GT(before.contacts->size(), 400);
        const auto keeps_contacts = [&](double tolerance) {
            std::map<std::pair<std::int64_t, Partner>, Vec3> forces;
            const Snapshot now = pile.snapshot();
            for (const Contact& contact : *now.contacts)
                forces[{contact.id, contact.other}] = contact.force;
            for (const Contact& contact : *before.contacts)
                ASSERT_TRUE(near(forces[{contact.id, contact.other}], contact.force, tolerance))
                    << sleep;
        };
        pile.add({.position = {3, 28, 3}});
        keeps_contacts(1e-9);
        pile.advance(0.5);
        keeps_contacts(0.05 * 9.81);
    }
}

TEST(PileEdits, TakingAwayASupportWakesWhatLayOnIt) {
    Simulation pile = resting_pile("");
    std::vector<std::int64_t> lowest;
    for (const Particle& sphere : pile.snapshot().spheres) {
        if (sphere.position.y < 2) lowest.push_back(sphere.id);
    }
    pile.remove(lowest);
    pile.advance(3);
    const Snapshot now = pile.snapshot();
    EXPECT_LT(std::ranges::min(now.spheres, {}, [](const Particle& s) { return s.position.y; })
                  .position.y,
              0.51);
    EXPECT_NEAR(pile.measure().energy_error, 0, 1e-3);
}

}  // namespace
}  // namespace carom::test
