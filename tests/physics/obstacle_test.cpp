#include <glm/gtc/quaternion.hpp>

#include "geometry/solids.hpp"
#include "sim/engine.hpp"
#include "support/both_solvers.hpp"
#include "support/random_obstacles.hpp"

namespace carom::test {
namespace {

const std::string middle_cube = "obstacle.center=5 obstacle.size=2 ";

/// By the shapes as they are drawn, over the diameter.
double overlap_with_obstacles(const Snapshot& state) {
    double deepest = 0;
    const Space space(state);
    for (const Solid& solid : solids_of(state.obstacles, space, space.narrowest_side() / 4)) {
        for (const Particle& sphere : state.spheres) {
            const double gap =
                distance(closest_point(solid.shape, sphere.position), sphere.position);
            deepest = std::max(deepest, (sphere.radius - gap) / (2 * sphere.radius));
        }
    }
    return deepest;
}

struct CubeShot {
    const char* feature;
    Vec3 touched;  // On a cube from −1 to 1.
    Vec3 normal;
};

TEST(Obstacles, FacesEdgesAndCornersReflectAboutTheTrueNormal) {
    const Turn turn{{1, 2, -3}, 37};
    const Quat rotation = angleAxis(glm::radians(turn.degrees), normalize(turn.axis));
    for (const auto& [unit, convex] :
         {std::pair{1.0, false}, {1.0, true}, {5e-5, true}, {1e7, false}}) {
        for (const CubeShot& shot : {CubeShot{"face", {1, 0.3, -0.2}, {1, 0, 0}},
                                     CubeShot{"edge", {1, 1, 0.4}, {0.6, 0.8, 0}},
                                     CubeShot{"corner", {1, 1, 1}, Vec3{2, 3, 6} / 7.0}}) {
            SCOPED_TRACE(shot.feature);
            Obstacle obstacle{.center = Vec3{10 * unit}, .size = Vec3{2 * unit}, .rotation = turn};
            if (convex) {
                obstacle.shape = ObstacleShape::convex;
                obstacle.points = geometry::Hull(geometry::Box{Vec3{-unit}, Vec3{unit}}).corners();
                obstacle.size.reset();
            }
            const Vec3 normal = rotation * shot.normal;
            const Vec3 contact =
                *obstacle.center + rotation * (shot.touched + 0.5 * shot.normal) * unit;
            const Vec3 incoming = rotation * Vec3{-1, -0.2, 0.1} * unit;
            const Vec3 outgoing = incoming - 1.7 * dot(incoming, normal) * normal;
            Scene scene = scene_with("physics.restitution=0.7");
            scene.box.size = Vec3{20 * unit};
            scene.spheres = {
                {.position = contact - 2.0 * incoming, .velocity = incoming, .radius = unit / 2}};
            scene.obstacles = {obstacle};
            for (const auto& [solver, tolerance] : solver_tolerances) {
                const Snapshot end =
                    state_after(scene_with(std::string("physics.solver=") + solver, scene), 3);
                EXPECT_TRUE(near(end.spheres[0].velocity, outgoing, tolerance * unit)) << solver;
                EXPECT_TRUE(near(end.spheres[0].position, contact + outgoing, tolerance * unit))
                    << solver;
            }
        }
    }
}

TEST(Obstacles, APegDeflectsBySixtyDegreesAtHalfItsReachIn3DAnd2D) {
    for (const std::string dimensions : {"3", "2"}) {
        Simulation simulation(
            scene_with("obstacle.shape=sphere obstacle.center=5 obstacle.radius=1.5 "
                       "sphere.position=[1,6,5] sphere.velocity=[1,0,0] physics.dimensions=" +
                       dimensions));
        simulation.advance(5 - std::sqrt(3));
        const Vec3 leaving{-0.5, std::sqrt(0.75), 0};
        EXPECT_TRUE(near(simulation.snapshot().spheres[0].position,
                         Vec3{5 - std::sqrt(3), 6, 5} + leaving, 1e-9));
        EXPECT_EQ(simulation.measure().wall_collisions, 1);
        EXPECT_EQ(simulation.measure().wall_pressure, 0);
    }
}

TEST(Obstacles, HaveMaterialsAndGripAsWallsDo) {
    for (const auto& [solver, tolerance] : solver_tolerances) {
        Simulation simulation(
            scene_with(middle_cube +
                       "physics.friction=1 material.name=felt material.restitution=0.8 "
                       "material.friction=0.1 obstacle.material=felt sphere.position=[4,7.5,5] "
                       "sphere.velocity=[1,-1,0] physics.solver=" +
                       solver));
        simulation.advance(1.5);
        const Particle ball = simulation.snapshot().spheres[0];
        EXPECT_TRUE(near(ball.velocity, {0.82, 0.8, 0}, tolerance));
        EXPECT_TRUE(near(ball.spin * ball.radius, {0, 0, -0.45}, tolerance));
        EXPECT_NEAR(simulation.measure().energy_error, 0, tolerance);
    }
}

TEST(Obstacles, AnElasticGasAmongThemKeepsItsEnergy) {
    Scene scene = scene_with(
        "box.size=12 box.periodic=[true,false,false] fill.count=300 fill.radius=[0.2,0.4]");
    add_random_obstacles(scene, 30);
    const Measurements end = measured(scene, 0, 600);
    EXPECT_GT(end.wall_collisions, 50'000);
    EXPECT_NEAR(end.energy_error, 0, 1e-11);
    EXPECT_LT(end.max_overlap, 1e-9);
}

TEST(Obstacles, AreNeverEnteredAndChangeNoBitWithWindowsOrCheckpoints) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Scene scene = random_scene(seed, 40);
        scene.physics.gravity = Vec3{0};
        scene.fills.resize(1);
        scene.box.size *= 1.3;
        add_random_obstacles(scene, 6);
        Engine whole(scene);
        Engine pieces(scene, {.tuning = {.window = 0.3 + seed % 4, .margin = 1.5, .cell = 0.7}});
        const double duration = 30 * crossing_time(whole.snapshot());
        whole.advance_to(duration);
        for (int piece = 0; piece <= 32; ++piece) {
            pieces.advance_to(duration * piece / 32);
            pieces = Engine(pieces);
            ASSERT_LT(overlap_with_obstacles(pieces.snapshot()), 1e-9);
        }
        EXPECT_TRUE(same_bits(whole.snapshot(), pieces.snapshot()));
    }
}

TEST(Obstacles, NoPlateIsTooThinForTheFastestSphere) {
    for (const std::string settings :
         {"physics.solver=exact", "physics.solver=stepped",
          "physics.solver=stepped physics.restitution=0.98 physics.gravity=[9,-3,0]"}) {
        SCOPED_TRACE(settings);
        Scene scene = scene_with(
            "obstacle.center=[1,5,5] obstacle.size=[1e-30,12,12] fill.count=12 fill.radius=0.3 "
            "fill.speed=2000 fill.region=[[0,0,0],[1,10,10]] sensor.name=beyond sensor.by=center "
            "sensor.region=[[1,0,0],[10,10,10]] " +
            settings);
        const Measurements end = measured(scene, 0, 0.5);
        EXPECT_GT(end.wall_collisions, 1000);
        EXPECT_EQ(end.sensors[0].entered, 0);
    }
}

TEST(Obstacles, ASteppedElasticGasAmongThemKeepsItsEnergy) {
    Scene scene = scene_with(
        "physics.solver=stepped box.periodic=[true,false,true] fill.count=60 fill.radius=0.3");
    add_random_obstacles(scene, 12);
    const Measurements end = measured(scene, 0, 60);
    EXPECT_NEAR(end.kinetic_energy, 90, 0.09);
    EXPECT_LT(end.max_overlap, 1e-3);
}

TEST(Obstacles, ABallRollsDownARampAtFiveSeventhsOfItsPull) {
    for (const auto& [degrees, dimensions] : {std::pair{10.0, 3}, {25.0, 3}, {25.0, 2}}) {
        const double angle = glm::radians(degrees);
        const Vec3 down{std::cos(angle), -std::sin(angle), 0};
        Scene scene = scene_with(
            "box.size=40 physics.gravity=[0,-9.81,0] physics.friction=0.6 physics.restitution=0.5 "
            "obstacle.center=20 obstacle.size=[36,1,10]");
        scene.physics.dimensions = dimensions;
        scene.obstacles[0].rotation.degrees = -degrees;
        scene.spheres = {{.position = Vec3{20} - 15.0 * down + Vec3{-down.y, down.x, 0}}};
        Simulation simulation(scene);
        simulation.advance(3);
        const Particle ball = simulation.snapshot().spheres[0];
        const double speed = 5.0 / 7 * 9.81 * std::sin(angle) * 3;
        EXPECT_TRUE(near(ball.velocity, speed * down, 2e-3 * speed));
        EXPECT_NEAR(-ball.spin.z * ball.radius, speed, 2e-3 * speed);
        EXPECT_NEAR(simulation.measure().energy_error, 0, 1e-3);
    }
}

TEST(Obstacles, APileComesToRestOnAShelfThatCrossesAPeriodicSide) {
    Simulation simulation(
        scene_with("box.size=[4,12,4] box.periodic=[true,false,true] physics.gravity=[0,-9.81,0] "
                   "physics.restitution=0.4 physics.friction=0.5 physics.rolling_friction=0.05 "
                   "obstacle.center=[1,3,1] obstacle.size=[9,0.01,5] fill.count=50 "
                   "fill.region=[[0,3.1,0],[4,12,4]]"));
    simulation.advance(12);
    for (const Particle& sphere : simulation.snapshot().spheres) {
        EXPECT_GT(sphere.position.y, 3.49);
        EXPECT_LT(length(sphere.velocity), 1e-3);
    }
    EXPECT_LT(simulation.measure().max_overlap, 0.01);
}

TEST(Obstacles, WithGravityAutoGoesSteppedAndExactSaysWhyNot) {
    const Scene scene = scene_with(middle_cube + "fill.count=5 physics.gravity=[0,-1,0]");
    EXPECT_EQ(Simulation(scene).measure().solver, "stepped");
    EXPECT_THAT(error_from([&] { Simulation{scene_with("physics.solver=exact", scene)}; }),
                mentions("only without gravity", "stepped"));
}

TEST(Obstacles, FillsKeepClearOfThemEvenWhenCrowded) {
    for (const std::string fill :
         {"fill.count=100", "fill.count=620", "fill.count=300 fill.arrangement=fcc",
          "fill.count=40 physics.dimensions=2"}) {
        const Snapshot start = state_after(
            scene_with(
                "obstacle.center=[5,4,5] obstacle.size=[6,3,12] obstacle.rotation=[0,0,1,30] " +
                fill),
            0);
        EXPECT_LT(overlap_with_obstacles(start), 1e-9) << fill;
        EXPECT_LT(overlap_by_all_pairs(start), 1e-9) << fill;
    }
}

TEST(Obstacles, AGivenSphereIsFreedEvenWhereTheNearestWayOutIsAWall) {
    const Simulation simulation(
        scene_with("obstacle.center=[5,2,5] obstacle.size=[12,4,12] sphere.position=[5,0.6,5] "
                   "sphere.velocity=[1,2,3]"));
    EXPECT_TRUE(near(simulation.snapshot().spheres[0].position, {5, 4.5, 5}, 0.01));
    EXPECT_EQ(simulation.snapshot().spheres[0].velocity, Vec3(1, 2, 3));
    EXPECT_THAT(simulation.notes(), testing::ElementsAre(mentions("obstacle")));
}

TEST(Obstacles, BadOnesAreNamed) {
    const std::vector<std::array<std::string, 2>> cases{
        {"obstacle.1.shape=convex", "obstacle.1.points is missing or empty"},
        {"obstacle.1.shape=convex obstacle.1.points=[]", "obstacle.1.points is missing or empty"},
        {"obstacle.1.shape=convex obstacle.1.points=[[0,0,0],[1,0,0],[0,1,0],[1,1,0]]",
         "obstacle.1 is flat"},
        {"physics.dimensions=2 obstacle.1.shape=convex obstacle.1.points=[[0,0,0],[1,1,5],[2,2,0]]",
         "obstacle.1 is flat"},
        {"obstacle.size=[1,-1,1]", "obstacle.0.size must be"},
        {"obstacle.size=[1,0,1]", "obstacle.0.size is 0 along y"},
        {"obstacle.radius=1", "obstacle.0.radius does not go with"},
        {"obstacle.1.size=1", "obstacle.1.center is missing"},
        {"obstacle.rotation=[0,0,0,30]", "obstacle.0.rotation has no axis"},
        {"obstacle.material=oak", "unknown material"},
        {"box.periodic=true obstacle.size=1000", "obstacle.0 reaches more than"},
        {"obstacle.1.center=5 obstacle.1.size=9.5 sphere.position=3",
         "sphere 1 at (3, 3, 3) cannot be freed from obstacle.1"},
        {"obstacle.size=6 fill.count=3 fill.region=[[3,3,3],[7,7,7]]",
         "obstacle.0 leaves no room for the spheres of fill.0"}};
    for (const auto& each : cases) {
        EXPECT_THAT(start_refusal(middle_cube + each[0]), mentions(each[1]));
    }
}

}  // namespace
}  // namespace carom::test
