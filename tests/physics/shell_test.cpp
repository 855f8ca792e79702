#include <numbers>

#include "support/both_solvers.hpp"
#include "support/meshes.hpp"
#include "support/piles.hpp"

// Spheres on obstacles that are round, hollow or made of triangles.

namespace carom::test {
namespace {

const std::string on_earth = "physics.gravity=[0,-9.81,0] physics.restitution=0.3 ";

Scene around_origin(const std::string& settings, const std::vector<Obstacle>& obstacles = {}) {
    Scene scene = scene_with("box.size=40 box.origin=-20 " + settings);
    scene.obstacles.insert(scene.obstacles.end(), obstacles.begin(), obstacles.end());
    return scene;
}

TriangleMesh level_plate(std::uint32_t cells) {
    return sheet(cells, cells, [](double u, double v) {
        return Vec3{24 * u - 12, 0, 8 * v - 4.01};
    });
}

TEST(Ramp, RollsABallAtFiveSeventhsHoweverItIsCut) {
    const double slope = glm::radians(20.0);
    const Vec3 down{-std::cos(slope), -std::sin(slope), 0};
    const Vec3 up{-std::sin(slope), std::cos(slope), 0};
    // Strips that share no corner are parts of their own, so the ball crosses seams between parts.
    TriangleMesh strips;
    for (std::uint32_t i = 0; i < 40; ++i) {
        append(strips, sheet(1, 2 + i % 2, [&](double u, double v) {
                   return Vec3{0.6 * (i + u) - 12, 0, (8 + i % 2) * v - 4 - 0.3 * (i % 2)};
               }));
    }
    for (TriangleMesh mesh : {level_plate(1), level_plate(100), untidy(level_plate(30)), strips}) {
        SCOPED_TRACE(mesh.triangles.size());
        // In single precision, as STL would have it.
        for (Vec3& vertex : mesh.vertices)
            vertex = glm::vec3(-down * vertex.x + Vec3{0, 0, vertex.z});
        Scene scene = around_origin(on_earth + "physics.friction=0.2", {mesh_obstacle(mesh)});
        scene.spheres = {{.position = -10.0 * down + 0.50001 * up}};
        Simulation ramp(scene, 1);
        for (int look = 0; look < 400; ++look) {
            ramp.advance(0.01);
            const Particle ball = ramp.snapshot().spheres[0];
            ASSERT_NEAR(dot(ball.position, up), 0.5, 0.5e-3) << ramp.time();
            if (look < 40) continue;
            const double speed = 5.0 / 7 * 9.81 * std::sin(slope) * ramp.time();
            ASSERT_TRUE(near(ball.velocity, down * speed, 0.005 * speed)) << ramp.time();
            ASSERT_NEAR(ball.spin.z * 0.5, dot(ball.velocity, down), 1e-3) << "it slips";
        }
        EXPECT_EQ(ramp.measure().wall_collisions, 0);
    }
}

/// Sets a ball down, and returns its state once it must have come to rest on the obstacle.
Snapshot rested(const Scene& scene, Vec3 start) {
    Scene dropping = scene;
    dropping.spheres = {{.position = start}};
    Simulation simulation(dropping, 1);
    simulation.advance(6);
    simulation.reset_measurements();
    simulation.advance(0.5);
    EXPECT_TRUE(near(force_on(simulation.measure(), "obstacle_0"), {0, -9.81, 0}, 0.05));
    EXPECT_LT(length(simulation.snapshot().spheres[0].velocity), 1e-3);
    return simulation.snapshot();
}

TEST(Meshes, AreAsStiffAsOneFaceHoweverManyTheBallTouches) {
    const std::string soft = on_earth + "physics.stiffness=4000";
    const auto valley = [](double degrees) {
        return sheet(2, 1, [&](double u, double v) {
            return Vec3{4 * u - 2, std::abs(4 * u - 2) * std::tan(glm::radians(degrees)), v - 0.4};
        });
    };
    TriangleMesh doubled = level_plate(1);
    append(doubled, level_plate(7), {0.1, 0, 0.1});
    for (const auto& [mesh, degrees] : {std::pair{level_plate(1), 0.0},
                                        {level_plate(200), 0.0},
                                        {doubled, 0.0},
                                        {valley(0.5), 0.5},
                                        {valley(2), 2.0},
                                        {valley(5), 5.0},
                                        {band({0, 0}, {2, 0.14}, 12), 4.0}}) {
        SCOPED_TRACE(testing::Message() << mesh.triangles.size() << " at " << degrees);
        const double height = 0.5 / std::cos(glm::radians(degrees));
        const Snapshot end =
            rested(around_origin(soft, {mesh_obstacle(mesh)}), {0, height + 1e-3, 0});
        EXPECT_NEAR((height - end.spheres[0].position.y) / (9.81 / 4000), 1, 0.06);
    }
}

TEST(Shells, HoldABallThatTouchesThemAllRound) {
    const std::string cone =
        "obstacle.shape=cylinder obstacle.center=[0,1,0] obstacle.hollow=true obstacle.length=2 ";
    for (const std::string friction : {"physics.friction=0.5 physics.rolling_friction=0.1 ", ""}) {
        SCOPED_TRACE(friction);
        const std::string laws = on_earth + friction;
        // Without friction it would circle for ever.
        const Vec3 aside = friction.empty() ? Vec3{0} : Vec3{0.05, 0, 0.02};
        const auto height = [&](const Scene& scene, double start) {
            return rested(scene, aside + Vec3{0, start, 0}).spheres[0].position.y;
        };
        const double in_cone = 0.5 * std::numbers::sqrt2;
        EXPECT_NEAR(height(around_origin(laws + cone + "obstacle.radius=[0,2]"), 1), in_cone, 1e-3);
        EXPECT_NEAR(height(around_origin(laws, {mesh_obstacle(band({0, 0}, {2, 2}, 64))}), 1),
                    in_cone, 2e-3);
        EXPECT_NEAR(height(around_origin(laws + cone + "obstacle.radius=0.3"), 2.5), 2.4, 1e-3);
        EXPECT_NEAR(height(around_origin(laws, {mesh_obstacle(band({0.3, 0}, {3, 0}, 64))}), 0.5),
                    0.4, 2e-3);
    }
}

TEST(Meshes, HoldABallInACornerByThreeContactsThatAStateKeeps) {
    Obstacle crate = mesh_obstacle(box_mesh(Vec3{4}));
    crate.hollow = true;
    Scene scene = around_origin("physics.gravity=[-2,-6,-3] physics.restitution=0", {crate});
    scene.spheres = {{.position = Vec3{-1.4}}};
    Snapshot state = state_after(scene, 3);
    for (const char* when : {"at first", "when it goes on"}) {
        ASSERT_EQ(state.contacts->size(), 3) << when;
        for (const Contact& contact : *state.contacts) {
            EXPECT_TRUE(
                near(contact.force, -contact.normal * dot(contact.normal, {-2, -6, -3}), 0.02))
                << when;
        }
        state = Simulation(scene_at(state), 1).snapshot();
    }
}

TEST(Shells, ReflectABallAboutTheTrueNormalFromEitherSide) {
    struct Shot {
        std::string shape;
        Vec3 touched;
        Vec3 normal;
    };
    const std::string cone = "cylinder obstacle.radius=[1,7] obstacle.length=8";
    for (const Shot& shot :
         {Shot{"sphere obstacle.radius=7 obstacle.hollow=true", {2, 3, 6}, Vec3{-2, -3, -6} / 7.0},
          {"sphere obstacle.radius=7 obstacle.hollow=true", {2, 3, 6}, Vec3{2, 3, 6} / 7.0},
          {cone + " obstacle.hollow=true", {4, 0, 0}, {-0.8, 0.6, 0}},
          {cone + " obstacle.hollow=true", {0, 0, 4}, {0, -0.6, 0.8}},
          {cone + " obstacle.hollow=true", {7, 4, 0}, {0, 1, 0}},
          {cone, {0, 0, 4}, {0, -0.6, 0.8}},
          {cone, {7, 4, 0}, {0.6, 0.8, 0}},
          {cone, {2, 4, 1}, {0, 1, 0}}}) {
        const Vec3 incoming = -shot.normal + cross(shot.normal, Vec3{0.3, 0.2, -0.4});
        const Vec3 contact = shot.touched + 0.5 * shot.normal;
        const Vec3 outgoing = incoming + 1.7 * shot.normal;
        for (const auto& [solver, tolerance] : solver_tolerances) {
            Scene scene = around_origin(
                "physics.restitution=0.7 obstacle.center=0 obstacle.shape=" + shot.shape +
                " physics.solver=" + solver);
            scene.spheres = {{.position = contact - 2.0 * incoming, .velocity = incoming}};
            const Snapshot end = state_after(scene, 3);
            EXPECT_TRUE(near(end.spheres[0].velocity, outgoing, tolerance)) << shot.shape << solver;
            EXPECT_TRUE(
                near(end.spheres[0].position, contact + outgoing * (end.time - 2), tolerance));
        }
    }
}

/// A torus has creases, saddles and a hole; its tube's radius is 2.5.
Obstacle hollow_torus() {
    Obstacle torus = mesh_obstacle(untidy(sheet(40, 24, [](double u, double v) {
        const Vec2 tube = 2.5 * portable::cos_sin(v);
        const Vec2 around = (5 + tube.x) * portable::cos_sin(u);
        return Vec3{around.x, around.y, tube.y};
    })));
    torus.hollow = true;
    return torus;
}

TEST(Shells, KeepAnElasticGasInWithAllItsEnergy) {
    const std::string gas =
        "fill.count=30 fill.radius=[0.02,0.3] fill.temperature=9 "
        "fill.region=[[4,-1.2,-1.2],[6,1.2,1.2]] ";
    const std::string hollow = "obstacle.center=[5,0,0] obstacle.hollow=true obstacle.shape=";
    const std::string spindle =
        "cylinder obstacle.radius=[0,3] obstacle.length=6 obstacle.center=[5,-3,0] "
        "obstacle.1.shape=cylinder obstacle.1.hollow=true obstacle.1.radius=[3,0] "
        "obstacle.1.length=6 obstacle.1.center=[5,3,0]";
    Obstacle crate = mesh_obstacle(box_mesh(Vec3{4}), {5, 0, 0});
    crate.hollow = true;
    const std::vector<std::pair<Scene, double>> vessels{
        {around_origin(gas, {hollow_torus()}), 12.5},
        {around_origin(gas, {crate}), 3.5},
        {around_origin(gas + hollow + "sphere obstacle.radius=3"), 3},
        {around_origin(gas + hollow + spindle), 6}};
    for (const auto& [vessel, reach] : vessels) {
        for (const auto& [solver, tolerance] : {std::pair{"exact", 1e-11}, {"stepped", 1e-3}}) {
            SCOPED_TRACE(testing::Message() << solver << " " << reach);
            Simulation run(scene_with(std::string("physics.solver=") + solver, vessel), 1);
            const double energy = run.measure().kinetic_energy;
            for (int look = 0; look < 20; ++look) {
                run.advance(6);
                ASSERT_LT(run.measure().max_overlap, 10 * tolerance);
            }
            const Measurements end = run.measure();
            EXPECT_GT(end.wall_collisions, 3000);
            EXPECT_NEAR(end.kinetic_energy / energy, 1, tolerance);
            for (const Particle& sphere : run.snapshot().spheres)
                EXPECT_LT(distance(sphere.position, {5, 0, 0}), reach);
            for (const char* wall : {"x_low", "x_high", "y_low", "y_high", "z_low", "z_high"})
                EXPECT_EQ(force_on(end, wall), Vec3{0});
        }
    }
}

TEST(Shells, LetNoBallOutThatStartsAlongThemOrAimsAtACorner) {
    Obstacle crate = mesh_obstacle(box_mesh(Vec3{6}));
    crate.hollow = true;
    const std::string hollow = "obstacle.center=0 obstacle.hollow=true obstacle.shape=";
    const std::string cone = hollow + "cylinder obstacle.radius=[0,12] obstacle.length=16 ";
    for (const auto& [scene, reach] :
         {std::pair{around_origin("sphere.position=0 sphere.velocity=1", {crate}), 4.4},
          {around_origin("sphere.position=[0,-2.5,0] sphere.velocity=[1,0,1]", {crate}), 4.4},
          {around_origin(hollow + "sphere obstacle.radius=3 sphere.position=[2.5,0,0] "
                                  "sphere.velocity=[0,0.1,0]"),
           2.51},
          {around_origin(cone + "sphere.position=[0,0,0] sphere.velocity=[0,-1,0]"), 7.2},
          {around_origin(cone + "sphere.position=[5.6,0.3,0] sphere.velocity=[-0.6,-0.8,0]"),
           7.2}}) {
        for (const std::string solver : {"exact", "stepped"}) {
            const Snapshot end = state_after(scene_with("physics.solver=" + solver, scene), 12);
            EXPECT_LT(length(end.spheres[0].position), reach) << solver;
            EXPECT_NEAR(length(end.spheres[0].velocity) / length(scene.spheres[0].velocity), 1,
                        1e-3);
        }
    }
}

TEST(Shells, CarryABallRoundTheirInsideWithoutLoss) {
    Obstacle fine = mesh_obstacle(band({3, -2}, {3, 2}, 2000));
    const std::string rolling =
        "physics.solver=stepped physics.restitution=0 physics.friction=0.5 "
        "sphere.position=[2.5,0,0] sphere.velocity=[0,0,2] sphere.spin=[0,4,0] ";
    for (const Scene& scene :
         {around_origin(rolling, {fine}),
          around_origin(rolling + "obstacle.center=0 obstacle.hollow=true obstacle.shape=cylinder "
                                  "obstacle.radius=3 obstacle.length=4")}) {
        Simulation run(scene, 1);
        run.advance(8);
        EXPECT_LT(run.measure().wall_collisions, 100) << "it hops";
        const Particle ball = run.snapshot().spheres[0];
        EXPECT_NEAR(length(ball.position), 2.5, 0.006);
        EXPECT_NEAR(length(ball.velocity), 2, 0.04);
    }
}

TEST(Meshes, ThatAreSolidGetNoSphereInside) {
    Scene scene = scene_with("box.size=10 fill.count=300 sphere.position=[5,5,7]");
    scene.obstacles = {mesh_obstacle(untidy(box_mesh(Vec3{6})), Vec3{5})};
    const Snapshot start = Simulation(scene, 1).snapshot();
    EXPECT_TRUE(near(start.spheres[0].position, {5, 5, 8.5}, 1e-3));
    for (const Particle& sphere : start.spheres)
        ASSERT_GT(length(max(abs(sphere.position - 5.0) - 3.0, 0.0)), 0.4999);
    EXPECT_THAT(error_from([&] {
                    Simulation(scene_with("fill.count=9 fill.region=[[3,3,3],[7,7,7]]", scene), 1);
                }),
                mentions("leaves no room", "hollow = true"));
}

TEST(Shells, ActByTheirSectionIn2D) {
    const std::string disc = "physics.dimensions=2 sphere.position=0 sphere.velocity=[1,0,0] ";
    const std::string hollow = disc + "obstacle.hollow=true obstacle.shape=";
    const std::string cone = hollow + "cylinder obstacle.length=8 obstacle.radius=";
    Obstacle crate = mesh_obstacle(box_mesh(Vec3{8}), {0, 0, 4});
    crate.hollow = true;
    // Each has a wall at x = 4 in the plane z = 0, unlike its shadow.
    for (const Scene& scene :
         {around_origin(hollow + "sphere obstacle.radius=5 obstacle.center=[0,0,3]"),
          around_origin(cone + "[1,5] obstacle.center=[0,0,-2] obstacle.rotation=[1,0,0,90]"),
          around_origin(cone + "4 obstacle.center=0"), around_origin(disc, {crate}),
          around_origin(disc, {mesh_obstacle(sheet(1, 1,
                                                   [](double u, double v) {
                                                       return Vec3{1 + 6 * u, 2 * v - 1, 2 * u - 1};
                                                   }))}),
          around_origin(disc + "obstacle.shape=cylinder obstacle.radius=[0,2] obstacle.length=1 "
                               "obstacle.center=[6,0,9] obstacle.rotation=[1,0,0,90]")}) {
        for (const std::string solver : {"exact", "stepped"}) {
            const Snapshot end = state_after(scene_with("physics.solver=" + solver, scene), 5);
            EXPECT_TRUE(near(end.spheres[0].position, {7 - end.time, 0, 0}, 1e-6)) << solver;
        }
    }
    Scene solid = around_origin(
        disc + "sphere.position=[9,0,0]",
        {mesh_obstacle(triangles_of({.shape = ObstacleShape::sphere, .radius = 5}), {0, 0, 3})});
    EXPECT_NEAR(Simulation(solid, 1).measure().free_volume, 1600 - 16 * std::numbers::pi, 0.5);
    solid.obstacles[0].center->z = 6;
    EXPECT_THAT(error_from([&] { Simulation(solid, 1); }),
                mentions("obstacle.0 has none", "set its center's z to 0"));
}

TEST(Meshes, GiveTheSameBitsOnAnyNumberOfThreads) {
    const Scene scene = around_origin(
        on_earth + "physics.friction=0.5 fill.count=1500 fill.region=[[-17,1,-17],[17,4.5,17]]",
        {mesh_obstacle(band({0, -1}, {25, 1}, 50, 20))});
    Simulation one(scene, 1);
    Simulation three(scene, 3);
    one.advance(0.6);
    three.advance(0.6);
    EXPECT_TRUE(same_bits(one.snapshot(), three.snapshot()));
}

TEST(Meshes, BearASleepingBallOnceWhileAnotherRolls) {
    Scene scene = around_origin(on_earth, {mesh_obstacle(level_plate(20))});
    scene.spheres = {{.position = {-10, 0.5, -2}},
                     {.position = {-10, 0.5, 2}, .velocity = {2, 0, 0}}};
    Simulation simulation(scene, 1);
    simulation.advance(4);
    ASSERT_EQ(simulation.snapshot().spheres[0].velocity, Vec3{0});
    simulation.reset_measurements();
    simulation.advance(4);
    EXPECT_TRUE(near(force_on(simulation.measure(), "obstacle_0"), {0, -2 * 9.81, 0}, 0.01));
}

TEST(SlowSilo, DrainsThroughRoundHolesByBeverloosLaw) {
    std::vector<double> constants;
    for (const double hole : {5.0, 7.0, 9.0}) {
        // What has drained comes back from above.
        Scene scene =
            scene_with(on_earth +
                       "physics.friction=0.5 box.size=[14,24,14] box.origin=[-7,-2,-7] "
                       "box.periodic=[false,true,false] fill.count=2400 fill.radius=[0.48,0.52] "
                       "fill.temperature=0 fill.region=[[-7,0,-7],[7,16,7]] sensor.name=below "
                       "sensor.by=center sensor.region=[[-7,-1.9,-7],[7,-1,7]]");
        scene.obstacles = {mesh_obstacle(band({hole / 2, 0}, {10, 0}, 96))};
        const double duration = 75 / hole;
        const double flow =
            static_cast<double>(measured(scene, 2, duration).sensors[0].entered) / duration;
        // Spheres of diameter 1 at a packing of 0.6.
        const double bulk_density = 0.6 / (std::numbers::pi / 6);
        constants.push_back(flow / (bulk_density * std::sqrt(9.81) * std::pow(hole - 1.5, 2.5)));
    }
    const double mean = (constants[0] + constants[1] + constants[2]) / 3;
    EXPECT_THAT(constants, testing::Each(testing::DoubleNear(mean, 0.1 * mean)));
    // Beverloo's own constant.
    EXPECT_NEAR(mean, 0.58, 0.09);
}

}  // namespace
}  // namespace carom::test
