#include <fmt/format.h>

#include "model/motion.hpp"
#include "support/piles.hpp"

// Single spheres on boundaries that move, against closed forms.

namespace carom::test {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string with_gravity = "physics.gravity=[0,-9.81,0] ";

std::string toml_vector(int axis, double value, double others = 0) {
    Vec3 vector{others};
    vector[axis] = value;
    return fmt::format("[{},{},{}]", vector.x, vector.y, vector.z);
}

TEST(Drives, APlateThrowsABallAndTheLedgerBooksItsWork) {
    for (int axis = 0; axis < 3; ++axis) {
        Simulation run(
            scene_with("box.size=20 physics.restitution=0.5 sphere.position=10 "
                       "obstacle.name=plate obstacle.center=" +
                       toml_vector(axis, 8, 10) + " obstacle.size=" + toml_vector(axis, 1e-6, 4) +
                       " obstacle.velocity=" + toml_vector(axis, 2)));
        run.advance(2);
        const Measurements m = run.measure();
        const Snapshot end = run.snapshot();
        EXPECT_EQ(m.solver, "stepped");
        EXPECT_NEAR(end.spheres[0].velocity[axis], 3, 1e-12);
        EXPECT_NEAR(end.spheres[0].position[axis], 10 + 3 * 1.25, 1e-5);
        EXPECT_NEAR((*end.obstacles[0].center)[axis], 12, 1e-12);
        EXPECT_NEAR(m.added_energy, 6, 1e-12);
        EXPECT_NEAR(m.dissipated_energy, 1.5, 1e-12);
        EXPECT_NEAR(force_on(m, "plate")[axis], -1.5, 1e-12);
    }
}

TEST(Drives, ABallSetDownOnABeltEndsAtTwoSeventhsOfItsSpeed) {
    for (const char* dimensions : {"2", "3"}) {
        Simulation run(scene_with(with_gravity + "physics.dimensions=" + dimensions +
                                  " box.periodic=[true,false,false] physics.friction=0.5 "
                                  "physics.restitution=0.5 sphere.position=[5,2.5,5] "
                                  "obstacle.center=[5,1,5] obstacle.size=[10,2,10] "
                                  "obstacle.belt=[7,0,0]"));
        run.advance(6);
        const Snapshot end = run.snapshot();
        EXPECT_TRUE(near(end.spheres[0].velocity, {2, 0, 0}, 1e-4));
        EXPECT_TRUE(near(end.spheres[0].spin * 0.5, {0, 0, 5}, 1e-4));
        EXPECT_EQ(end.obstacles[0].center, (Vec3{5, 1, 5}));
        // The belt's work is its speed times the ball's momentum, and the ball keeps half.
        EXPECT_NEAR(run.measure().added_energy, 14, 0.01);
        EXPECT_NEAR(run.measure().dissipated_energy, 7, 0.01);
    }
}

Scene turntable(const std::string& shape, const std::string& more) {
    return scene_with(with_gravity +
                      "box.size=20 box.origin=[-10,-2,-10] physics.friction=0.8 "
                      "physics.restitution=0.5 obstacle.center=[0,-1,0] obstacle.spin=[0,1,0] " +
                      shape + " sphere.position=[3,0.5,0] " + more);
}

const std::array turntable_shapes{"obstacle.shape=cylinder obstacle.radius=8 obstacle.length=2",
                                  "obstacle.size=[12,2,12]"};

TEST(Drives, ABallOnATurntableCirclesAtTwoSeventhsOfItsRate) {
    for (const char* table : turntable_shapes) {
        Scene scene = turntable(table, "");
        scene.spheres[0].velocity = {0, 0, -6.0 / 7};
        scene.spheres[0].spin = {30.0 / 7, 0, 0};
        Simulation run(scene);
        for (int look = 0; look < 11; ++look) {
            run.advance(2);
            const double angle = 2 * run.time() / 7;
            EXPECT_TRUE(near(run.snapshot().spheres[0].position,
                             {3 * std::cos(angle), 0.5, -3 * std::sin(angle)}, 0.01))
                << table;
        }
    }
}

TEST(Drives, ABallThatCannotRollOrThatSticksRidesRoundWithTheTurntable) {
    for (const char* hold :
         {"physics.rolling_friction=0.6",
          "material.name=glue material.stick=true obstacle.material=glue sphere.material=glue"}) {
        Simulation run(
            turntable(turntable_shapes[0],
                      std::string("sphere.velocity=[0,0,-3] sphere.spin=[0,1,0] ") + hold));
        run.advance(6);
        const Particle ball = run.snapshot().spheres[0];
        EXPECT_TRUE(near(ball.position, {3 * std::cos(6), 0.5, -3 * std::sin(6)}, 0.02)) << hold;
        EXPECT_TRUE(near(ball.spin, {0, 1, 0}, 0.01)) << hold;
        EXPECT_NEAR(run.measure().energy_error, 0, 1e-4);
    }
}

/// The highest that a dead ball gets over a floor that swings by sin t, under a gravity of 1 / Γ.
double highest_hop(double gamma) {
    if (gamma <= 1) return 0;
    const double off = std::asin(1 / gamma);
    double highest = 0;
    for (double t = 0; t < 5; t += 1e-3) {
        highest = std::max(highest,
                           1 / gamma + std::cos(off) * t - t * t / (2 * gamma) - std::sin(off + t));
    }
    return highest;
}

TEST(Drives, ADeadBallLeavesAShakenFloorOnlyIfThatFallsFasterThanGravity) {
    for (const double gamma : {0.9, 0.98, 1.1, 1.5}) {
        for (const bool is_box : {true, false}) {
            const double amplitude = gamma * 9.81 / (pi * pi);
            Scene scene =
                scene_with(with_gravity + "physics.restitution=0 sphere.position=[5,0.5,5]");
            if (is_box) {
                scene.box.shake = {0, amplitude, 0};
                scene.box.shake_frequency = 0.5;
            } else {
                scene.box.origin.y = -3;
                scene.obstacles = {{.center = Vec3{5, -0.5, 5},
                                    .size = Vec3{4, 1, 4},
                                    .shake = Vec3{0, amplitude, 0},
                                    .shake_frequency = 0.5}};
            }
            Simulation run(scene);
            double highest = 0;
            while (run.time() < 4) {
                run.advance(1.0 / 60);
                highest = std::max(highest, run.snapshot().spheres[0].position.y - 0.5 -
                                                amplitude * std::sin(pi * run.time()));
            }
            const double expected = amplitude * highest_hop(gamma);
            // Its own weight presses it in by 0.0006, which it gets back without leaving.
            EXPECT_NEAR(highest, expected, 0.02 * expected + 6e-4) << gamma << is_box;
            EXPECT_NEAR(run.measure().energy_error, 0, 1e-4);
        }
    }
}

TEST(Drives, AFloorThatIsShakenAlongAPeriodicAxisRollsABall) {
    Simulation run(scene_with(with_gravity + "box.periodic=[true,false,true] box.shake=[0.1,0,0] "
                                             "box.shake_frequency=0.5 time=0.5 physics.friction=1 "
                                             "physics.restitution=0.5 sphere.position=[5,0.5,5]"));
    run.advance(1);
    EXPECT_NEAR(run.snapshot().spheres[0].position.x, 5 - 0.2 * 2 / 7, 2e-4);
}

TEST(Drives, NoPaddleIsTooFastOrTooThin) {
    // A step takes each paddle over its whole way, and a substep over many diameters.
    const std::string paddle =
        "physics.step=0.25 physics.substeps=1 box.size=4e4 box.origin=-2e4 sphere.position=[4,0,0] "
        "obstacle.center=0 ";
    for (const double restitution : {0.0, 1.0}) {
        Scene slid = scene_with(paddle +
                                "obstacle.size=[1e-6,20,20] obstacle.velocity=[1e4,0,0] "
                                "obstacle.moves_until=1e-3");
        slid.physics.restitution = restitution;
        EXPECT_TRUE(
            near(state_after(slid, 0.25).spheres[0].velocity, {1e4 * (1 + restitution), 0, 0}, 1));

        Scene swung = scene_with(paddle +
                                 "obstacle.size=[1e-6,20,20] obstacle.spin=[0,0,-2000] "
                                 "obstacle.moves_until=1e-3");
        swung.physics.restitution = restitution;
        // It touches at asin(1/8) short of the ball's centre, at √(16 − 1/4) from its axis.
        const Vec3 velocity = state_after(swung, 0.25).spheres[0].velocity;
        const Vec3 struck = 2000 * std::sqrt(15.75) * Vec3{0.125, -std::sqrt(63) / 8, 0};
        if (restitution == 1) {
            EXPECT_TRUE(near(velocity, 2.0 * struck, 10));
        } else {
            EXPECT_GT(dot(velocity, struck), squared(struck) * 0.99);
        }
    }
}

TEST(Drives, AnObstacleWaitsForItsTimeAndWakesWhatSleepsOnIt) {
    Simulation run(scene_with(with_gravity +
                              "physics.restitution=0 sphere.position=[5,2.5,5] "
                              "obstacle.name=lift obstacle.center=[5,1,5] "
                              "obstacle.size=2 obstacle.velocity=[0,0.1,0] "
                              "obstacle.moves_from=5.005 obstacle.moves_until=15.005"));
    run.advance(5);
    EXPECT_EQ(run.snapshot().spheres[0].velocity, Vec3{0});
    run.advance(1);
    run.reset_measurements();
    run.advance(4);
    EXPECT_NEAR(force_on(run.measure(), "lift").y, -9.81, 1e-3);
    EXPECT_NEAR(run.measure().added_energy, 9.81 * 0.4, 1e-3);
    run.advance(10);
    EXPECT_TRUE(near(*run.snapshot().obstacles[0].center, {5, 2, 5}, 1e-12));
    EXPECT_NEAR(run.snapshot().spheres[0].position.y, 3.5, 1e-3);
    EXPECT_EQ(run.snapshot().spheres[0].velocity, Vec3{0});
}

TEST(Drives, ASliderGoesRoundAPeriodicBoxForEver) {
    Simulation run(scene_with(with_gravity + "box.size=[3,5,5] box.periodic=[true,false,false] "
                                             "physics.restitution=0 physics.friction=0.5 "
                                             "physics.rolling_friction=0.3 sphere.position=[1,2,2] "
                                             "sphere.velocity=[20,0,0] obstacle.center=[1,1,2] "
                                             "obstacle.size=1 obstacle.velocity=[20,0,0]"));
    run.advance(25);
    const Snapshot end = run.snapshot();
    EXPECT_TRUE(near(Space(end).unwrapped(end.spheres[0]), {501, 2, 2}, 0.01));
}

TEST(Drives, StallWithANoteWhereTheyWouldCrushASphere) {
    const std::string press =
        "obstacle.name=press obstacle.center=[5,3,5] obstacle.size=[12,1,12] ";
    for (const std::string& more :
         {with_gravity +
              "physics.restitution=0.3 sphere.position=[5,0.5,5] obstacle.velocity=[0,-1,0]",
          with_gravity +
              "physics.restitution=0.3 sphere.position=[5,0.5,5] obstacle.velocity=[0,-40,0]",
          with_gravity +
              "physics.restitution=0.3 sphere.position=[5,0.5,5] obstacle.center=[5,1.5,5] "
              "obstacle.velocity=[0,-0.002,0]",
          std::string("sphere.position=[5,1,5] obstacle.velocity=[0,-1,0]"),
          std::string(
              "physics.restitution=0.95 sphere.position=[5,1,5] obstacle.velocity=[0,-1,0]"),
          std::string(
              "physics.restitution=0 sphere.position=[5,1,5] obstacle.velocity=[0,-1,0]")}) {
        SCOPED_TRACE(more);
        Simulation run(scene_with(press + more));
        const bool is_elastic = more.find("restitution") == std::string::npos;
        run.advance(is_elastic ? 1.6 : 20);
        EXPECT_THAT(run.notes(), ElementsAre(mentions("press stalled at time", "crushing")));
        const Snapshot end = run.snapshot();
        EXPECT_NEAR(end.obstacles[0].center->y, 1.5, 0.06);
        EXPECT_LT(run.measure().max_overlap, 0.01);
        EXPECT_NEAR(run.measure().energy_error, 0, 1e-3);
        EXPECT_FALSE(Motion::of(end.obstacles[0]).acts_after(end.time));
    }
}

TEST(Drives, AShakenBoxStallsAgainstAnObstacleAndKeepsItsLedger) {
    Simulation run(scene_with(with_gravity + "physics.restitution=0.3 sphere.position=[5,0.5,5] "
                                             "box.shake=[0,1,0] box.shake_frequency=0.1 "
                                             "obstacle.center=[5,2,5] obstacle.size=[4,1,4]"));
    run.advance(10);
    EXPECT_THAT(run.notes(), ElementsAre(mentions("the box's shake stalled")));
    EXPECT_NEAR(shaken_space(run.snapshot()).low.y, 0.5, 0.02);
    EXPECT_NEAR(run.measure().energy_error, 0, 1e-3);
}

TEST(Drives, StallOnAGasOrAPileOnlyWhenItsRoomRunsOut) {
    for (const std::string& laws :
         {std::string(), with_gravity + "physics.restitution=0.3 physics.friction=0.3"}) {
        Simulation run(
            scene_with("box.size=[4,8,4] fill.count=40 fill.region=[[0,0,0],[4,6,4]] "
                       "obstacle.center=[2,7,2] obstacle.size=[5,1,5] "
                       "obstacle.velocity=[0,-2,0] " +
                       laws));
        while (run.notes().empty() && run.time() < 3) run.advance(0.02);
        EXPECT_THAT(run.notes(), ElementsAre(mentions("obstacle_0 stalled")));
        if (!laws.empty()) run.advance(3);
        const double room = 16 * (run.snapshot().obstacles[0].center->y - 0.5);
        // A gas packs until it is a solid, and rough grains jam sooner in so narrow a box.
        EXPECT_NEAR(40 * pi / 6 / room, laws.empty() ? 0.52 : 0.48, 0.07) << laws;
        EXPECT_LT(run.measure().max_overlap, 0.01);
    }
}

TEST(Drives, DoNotStallUnderAPileThatFallsOnThem) {
    Simulation run(scene_with(with_gravity +
                              "box.size=[4,40,4] physics.restitution=0 fill.count=60 "
                              "fill.region=[[0,30,0],[4,40,4]] obstacle.center=[2,0,2] "
                              "obstacle.size=[5,1,5] obstacle.velocity=[0,0.05,0]"));
    run.advance(4);
    EXPECT_THAT(run.notes(), IsEmpty());
}

TEST(Drives, APlungerTakesItsRoomFromTheFreeVolume) {
    Simulation run(
        scene_with("sphere.position=1 obstacle.center=[15,5,5] obstacle.size=[10,12,12] "
                   "obstacle.velocity=[-4,0,0] obstacle.moves_until=0.5"));
    run.advance(0.25);
    EXPECT_NEAR(run.measure().free_volume, 900, 11);
    run.advance(1);
    EXPECT_NEAR(run.measure().free_volume, 800, 1);
}

TEST(Drives, TheExactSolverSaysWhichMotionItCannotFollow) {
    const auto refusal = [](const std::string& settings) {
        return start_refusal("physics.solver=exact sphere.position=1 " + settings);
    };
    const std::string block = "obstacle.center=5 obstacle.size=1 obstacle.spin=[0,1,0] ";
    EXPECT_THAT(refusal(block), mentions("obstacle.0.spin", "use the stepped solver"));
    EXPECT_THAT(refusal("box.shake=[0,0.1,0] box.shake_frequency=1"),
                mentions("box.shake", "use the stepped solver"));
    EXPECT_EQ(refusal(block + "obstacle.moves_until=0"), "nothing was thrown");
}

}  // namespace
}  // namespace carom::test
