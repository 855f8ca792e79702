#include "carom/io.hpp"
#include "model/space.hpp"
#include "support/piles.hpp"

namespace carom::test {
namespace {

/// One at speed 1 meets one at rest, 0.6 off centre, so that they turn anticlockwise.
const std::string off_center =
    "box.size=20 box.periodic=true physics.stick=true sphere.0.position=[5,9.4,10] "
    "sphere.0.velocity=[1,0,0] sphere.1.position=[7,10,10] ";

void expect_rigid_pair(const Simulation& simulation, double rate, double energy) {
    const Snapshot state = simulation.snapshot();
    const Particle& a = state.spheres[0];
    const Particle& b = state.spheres[1];
    const Vec3 offset = Space(state).nearest_image(b.position - a.position);
    EXPECT_NEAR(length(offset), 1, 1e-3);
    EXPECT_TRUE(near((a.velocity + b.velocity) / 2.0, {0.5, 0, 0}, 1e-9));
    for (const Vec3 spin : {a.spin, b.spin, cross(offset, b.velocity - a.velocity)})
        EXPECT_TRUE(near(spin, {0, 0, rate}, 0.01 * rate));
    EXPECT_NEAR(simulation.measure().kinetic_energy, energy, 0.01 * energy);
    EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-3);
}

TEST(Stick, AnOffCentrePairTurnsOnAsOne) {
    Simulation simulation(scene_with(off_center));
    simulation.advance(2);
    expect_rigid_pair(simulation, 3.0 / 7, 11.0 / 35);
    EXPECT_EQ(simulation.measure().collisions, 1);
    simulation.advance(100 * 2 * std::numbers::pi * 7 / 3);
    expect_rigid_pair(simulation, 3.0 / 7, 11.0 / 35);
}

TEST(Stick, ASpinJoinsTheTurnAndOutlastsSavingAndEditing) {
    Simulation simulation(scene_with(off_center + "sphere.1.spin=[0,0,1]"));
    simulation.advance(5);
    expect_rigid_pair(simulation, 4.0 / 7, 51.0 / 140);
    Simulation resumed(scene_at(simulation.snapshot()));
    resumed.set("physics.friction", "0.1");
    resumed.advance(20);
    expect_rigid_pair(resumed, 4.0 / 7, 51.0 / 140);
    resumed.set("physics.stick", "false");
    resumed.advance(3);
    EXPECT_GT(
        distance(resumed.snapshot().spheres[0].position, resumed.snapshot().spheres[1].position),
        1.5);
}

TEST(Stick, NeedsBothMaterialsAndAWallOfItsOwn) {
    const auto rebound = [](const std::string& more) {
        return state_after(
                   scene_with("material.0.name=glue material.0.stick=true material.1.name=glass "
                              "sphere.0.material=glue sphere.0.position=[8,5,5] "
                              "sphere.0.velocity=[1,0,0] " +
                              more),
                   2.5)
            .spheres[0]
            .velocity.x;
    };
    EXPECT_NEAR(rebound(""), -1, 1e-6);
    EXPECT_NEAR(rebound("physics.stick=true"), -1, 1e-6);
    EXPECT_NEAR(rebound("box.material=glass"), -1, 1e-6);
    EXPECT_NEAR(rebound("box.material=glue"), 0, 1e-6);
    const std::string other = "box.size=[30,10,10] sphere.1.position=[10,5,5] sphere.1.material=";
    EXPECT_NEAR(rebound(other + "glue"), 0.5, 1e-6);
    EXPECT_NEAR(rebound(other + "glass"), 0, 1e-6);
    EXPECT_NEAR(rebound(other + R"(glass pair.materials=["glue","glass"] pair.stick=true)"), 0.5,
                1e-6);
}

TEST(Stick, HoldsAChainOutFromAWall) {
    Scene scene = scene_with(
        "physics.gravity=[0,-9.81,0] physics.stick=true material.name=glue box.material=glue");
    for (int i = 0; i < 5; ++i) scene.spheres.push_back({.position = {0.5 + i, 5, 5}});
    const Snapshot end = state_after(scene, 20);
    EXPECT_NEAR(end.spheres[4].position.y, 5, 0.01);
    ASSERT_EQ(end.contacts->size(), 5);
    const Contact& root = *std::ranges::find(*end.contacts, Partner::Kind::wall,
                                             [](const Contact& c) { return c.other.kind; });
    EXPECT_TRUE(root.stuck);
    EXPECT_TRUE(near(root.force, {0, 5 * 9.81, 0}, 0.005 * 5 * 9.81));
    EXPECT_TRUE(near(root.torque, {0, 0, 12.5 * 9.81}, 0.005 * 12.5 * 9.81));
}

TEST(Stick, IsRefusedByTheExactSolver) {
    EXPECT_THAT(start_refusal(off_center + "physics.solver=exact"), mentions("stick", "stepped"));
}

TEST(Stick, AClumpKeepsItsShapeAndItsAngularMomentum) {
    Scene scene = scene_with("box.size=400 physics.stick=true");
    Random random(1, Random::places);
    for (int i = 0; i < 12; ++i) {
        const Vec3 place = random.direction(3) * (2.0 + i);
        scene.spheres.push_back({.position = 200.0 + place,
                                 .velocity = -place / 5.0 + 0.05 * random.normal_vector(3),
                                 .spin = 3.0 * random.normal_vector(3),
                                 .mass = 1.0 + i});
    }
    Simulation simulation(scene);
    const Vec3 start = angular_momentum_of(simulation.snapshot(), Vec3{200});
    simulation.advance(10);
    const Snapshot joined = simulation.snapshot();
    simulation.advance(40);
    const Snapshot end = simulation.snapshot();
    EXPECT_TRUE(near(angular_momentum_of(end, Vec3{200}), start, 1e-3 * length(start)));
    ASSERT_GE(joined.contacts->size(), 11);
    for (std::size_t i = 1; i < 12; ++i) {
        EXPECT_NEAR(distance(end.spheres[i].position, end.spheres[0].position),
                    distance(joined.spheres[i].position, joined.spheres[0].position), 0.01);
    }
}

TEST(Presets, InStickyTheSpheresGatherInClumpsAndNoneComesLoose) {
    Simulation simulation(load_scene("sticky"));
    const double start = simulation.measure().kinetic_energy;
    simulation.advance(4);
    const Snapshot early = simulation.snapshot();
    simulation.advance(26);
    const Snapshot late = simulation.snapshot();
    const auto key = [](const Contact& contact) { return std::pair{contact.id, contact.other}; };
    EXPECT_TRUE(std::ranges::includes(*late.contacts, *early.contacts, {}, key, key));
    EXPECT_GT(late.contacts->size(), 0.8 * 200);
    EXPECT_LT(simulation.measure().kinetic_energy, start / 4);
    EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-3);
    EXPECT_LT(simulation.measure().max_overlap, 0.01);
}

}  // namespace
}  // namespace carom::test
