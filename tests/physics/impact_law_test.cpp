#include "model/contact_law.hpp"
#include "support/both_solvers.hpp"

namespace carom::test {
namespace {

using ImpactLaw = InBothSolvers;
INSTANTIATE_TEST_SUITE_P(Units, ImpactLaw, axes_and_units);

TEST_P(ImpactLaw, GivesBackItsShareOfTheClosingSpeedAndBooksTheLoss) {
    const double energy_unit = std::pow(length_ / time_, 2);
    in_each_solver(scene_with("physics.restitution=0.5", scene_of({{3, 3, 2}, {7, -1, 1}})),
                   [&](const Scene& scene, double tolerance) {
                       const Simulation end = run(scene, 1.5);
                       EXPECT_NEAR(v(end, 0), 1, tolerance);
                       EXPECT_NEAR(v(end, 1), 3, tolerance);
                       EXPECT_NEAR(end.measure().dissipated_energy / energy_unit, 4, tolerance);
                   });
    in_each_solver(scene_with("physics.restitution=0", scene_of({{3, 3, 2}, {7, -1, 1}})),
                   [&](const Scene& scene, double tolerance) {
                       const Simulation end = run(scene, 1.5);
                       EXPECT_NEAR(v(end, 0), 5.0 / 3, tolerance);
                       EXPECT_NEAR(v(end, 1), 5.0 / 3, tolerance);
                   });
}

TEST_P(ImpactLaw, BouncesLessAtAHigherSpeed) {
    Scene start = scene_with("physics.restitution=0.9", scene_of({{8, 2}}));
    start.physics.restitution_falloff = 0.5 * time_ / length_;
    in_each_solver(start, [&](const Scene& scene, double tolerance) {
        EXPECT_NEAR(v(run(scene, 2), 0), -0.9, tolerance);
    });
}

TEST_P(ImpactLaw, SlidesOrGripsOnAWall) {
    const int along = (axis_ + 1) % 3;
    const double unit = length_ / time_;
    const auto expect_after = [&](const std::string& friction, double tangential, double rim) {
        Scene start = scene_with("physics.restitution=0.8 physics.friction=" + friction,
                                 scene_of({{8.5, 1}}));
        start.spheres[0].velocity[along] = unit;
        in_each_solver(start, [&](const Scene& scene, double tolerance) {
            const Simulation end = run(scene, 2);
            const Particle sphere = end.snapshot().spheres[0];
            EXPECT_NEAR(v(end, 0), -0.8, tolerance);
            EXPECT_NEAR(sphere.velocity[along] / unit, tangential, tolerance);
            EXPECT_TRUE(near(sphere.spin * sphere.radius / unit, -rim * Mat3{1}[(axis_ + 2) % 3],
                             tolerance));
            EXPECT_NEAR(end.measure().energy_error, 0, 1e-12);
        });
    };
    expect_after("0.1", 0.82, 0.45);
    expect_after("0.5", 5.0 / 7, 5.0 / 7);
}

TEST_P(ImpactLaw, AMovingWallReturnsASphereFasterAndDoesTheWork) {
    Scene start = scene_of({{7.5, 1}});
    start.box.target_size = start.box.size;
    (*start.box.target_size)[axis_] = 8 * length_;
    start.box.wall_speed = length_ / time_;
    in_each_solver(start, [&](const Scene& scene, double tolerance) {
        const Simulation end = run(scene, 2.5);
        EXPECT_NEAR(v(end, 0), -3, tolerance);
        EXPECT_NEAR(end.measure().added_energy / std::pow(length_ / time_, 2), 4, tolerance);
        EXPECT_EQ(end.snapshot().box.size, scene.box.target_size);
    });
}

TEST_P(ImpactLaw, ADroppedBallReboundsToItsRestitutionSquared) {
    in_each_solver(scene_with("physics.restitution=0.8", scene_of({{1.5, 0}}, 10, -9.81)),
                   [&](const Scene& scene, double tolerance) {
                       const double fall = std::sqrt(2 / 9.81);
                       const auto apex_near = [&](double time) {
                           const Simulation now = run(scene, time);
                           return x(now, 0) - 0.5 + v(now, 0) * v(now, 0) / (2 * 9.81);
                       };
                       EXPECT_NEAR(apex_near(1.8 * fall), 0.64, tolerance);
                       EXPECT_NEAR(apex_near(3.24 * fall), 0.4096, tolerance);
                       EXPECT_GT(apex_near(3.6), 1e-3);
                       const Simulation rested = run(scene, 4.2);
                       EXPECT_NEAR(x(rested, 0), 0.5, 0.005);
                       EXPECT_NEAR(v(rested, 0), 0, 1e-3);
                       EXPECT_NEAR(rested.measure().energy_error, 0, tolerance);
                   });
}

TEST(RoughImpacts, KeepAngularMomentumAndNeverAddEnergy) {
    Random random(1, Random::places);
    for (int trial = 0; trial < 200; ++trial) {
        Scene scene{.box = {.size = Vec3{200}, .origin = Vec3{-100}}};
        scene.physics = {.solver = trial % 2 == 0 ? SolverChoice::exact : SolverChoice::stepped,
                         .restitution = random.uniform(0.05, 1),
                         .friction = random.uniform(0, 2)};
        for (const double side : {-1, 1}) {
            scene.spheres.push_back({.position = Vec3{2 * side, 0, 0} + 0.25 * random.direction(3),
                                     .velocity = {-2 * side, 0, 0},
                                     .spin = 5.0 * random.normal_vector(3),
                                     .radius = random.uniform(0.3, 1),
                                     .mass = random.uniform(0.1, 9)});
        }
        const Measurements end = measured(scene, 0, 2);
        ASSERT_EQ(end.collisions, 1);
        EXPECT_GT(end.dissipated_energy, 0);
        EXPECT_NEAR(end.energy_error, 0, 1e-12);
        EXPECT_TRUE(near(angular_momentum_of(state_after(scene, 2)),
                         angular_momentum_of(state_after(scene, 0)), 1e-9));
    }
}

TEST(Spin, TurnsASpheresMarking) {
    for (const char* solver : {"exact", "stepped"}) {
        const Scene scene = scene_with(
            std::string("sphere.position=5 sphere.spin=[0,0,0.5] physics.solver=") + solver);
        const Quat turn{state_after(scene, 2).spheres[0].orientation};
        EXPECT_TRUE(near(turn * Vec3{1, 0, 0}, {std::cos(1), std::sin(1), 0}, 1e-5));
    }
}

TEST(Materials, MixByTheSmallerValuesAndTheLargerFalloffUnlessAPairOverrides) {
    Scene scene = scene_with(
        "physics.restitution=0.7 physics.friction=0.3 material.0.name=rubber "
        "material.rubber.friction=0.9 "
        "material.rubber.restitution_falloff=0.2 material.1.name=steel "
        "material.steel.restitution=0.95 material.steel.friction=0.5 "
        "pair.materials=[\"steel\",\"rubber\"] pair.friction=2");
    const auto values = [](const ContactLaw& law) {
        return Vec3{law.restitution, law.restitution_falloff, law.friction};
    };
    const ContactLaws laws(state_after(scene, 0));
    EXPECT_EQ(values(laws.between(0, 1)), (Vec3{0.7, 0.2, 0.3}));
    EXPECT_EQ(values(laws.between(1, 2)), (Vec3{0.7, 0.2, 2}));
    EXPECT_EQ(values(laws.between(2, 1)), (Vec3{0.7, 0.2, 2}));
    EXPECT_EQ(values(laws.with_wall(2)), (Vec3{0.95, 0, 0.5}));
    scene.box.material = "rubber";
    EXPECT_EQ(values(ContactLaws(state_after(scene, 0)).with_wall(2)), (Vec3{0.7, 0.2, 2}));
}

TEST(Materials, GiveTheirDensityToSpheresWithoutAMass) {
    const Snapshot start = state_after(
        scene_with("material.name=lead material.density=6 fill.0.count=1 fill.0.material=lead "
                   "fill.1.count=1 fill.1.material=lead fill.1.mass=2"),
        0);
    EXPECT_NEAR(start.spheres[0].mass, std::numbers::pi, 1e-14);
    EXPECT_EQ(start.spheres[1].mass, 2);
}

}  // namespace
}  // namespace carom::test
