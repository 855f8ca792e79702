#include <fmt/format.h>

#include <span>

#include "model/space.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

void expect_placed(const std::string& settings) {
    SCOPED_TRACE(settings);
    const Scene scene = scene_with(settings);
    const Simulation simulation(scene);
    EXPECT_LT(overlap_by_all_pairs(simulation.snapshot()), 1e-9);
    EXPECT_THAT(simulation.notes(), testing::IsEmpty());
    if (scene.box.packing) {
        EXPECT_NEAR(simulation.measure().packing, *scene.box.packing, 1e-12);
    }
}

TEST(RandomFill, ReachesAPackingOfSixTenths) {
    expect_placed("fill.count=1000 box.packing=0.6 box.periodic=true");
    expect_placed("fill.count=100 box.packing=0.6 box.periodic=true");
    expect_placed("fill.count=1000 box.packing=0.6");
    expect_placed("fill.count=100 box.packing=0.5");
    expect_placed("fill.count=1000 fill.radius=[0.1,0.7] box.packing=0.6");
    expect_placed("fill.count=1000 physics.dimensions=2 box.packing=0.75");
    expect_placed("fill.0.count=300 fill.1.count=900 fill.1.radius=0.3 box.packing=0.58");
}

TEST(RandomFill, SpreadsEvenlyOverTheBox) {
    std::array<int, 8> octants{};
    for (const Particle& sphere :
         state_after(scene_with("fill.count=16000 box.size=40 box.periodic=true"), 0).spheres) {
        const glm::ivec3 half{sphere.position / 20.0};
        ++octants.at(half.x + 2 * half.y + 4 * half.z);
    }
    for (const int count : octants) EXPECT_NEAR(count, 2000, 3 * std::sqrt(2000));
}

TEST(Fill, StaysInItsRegionAndLeavesGivenSpheresAlone) {
    for (const char* arrangement : {"random", "fcc"}) {
        const Snapshot start = state_after(
            scene_with(fmt::format(
                "box.periodic=true sphere.position=[3,5,5] sphere.radius=2 fill.count=330 "
                "fill.region=[[1,0,0],[6,10,10]] fill.arrangement={}",
                arrangement)),
            0);
        EXPECT_EQ(start.spheres[0].position, (Vec3{3, 5, 5}));
        EXPECT_LT(overlap_by_all_pairs(start), 1e-9);
        for (const Particle& sphere : std::span(start.spheres).subspan(1)) {
            EXPECT_NEAR(sphere.position.x, 3.5, 2 + 1e-9);
        }
    }
}

TEST(CrystalFill, ReachesClosePackingWhereTheCountFits) {
    expect_placed("fill.arrangement=fcc fill.count=500 box.packing=0.74 box.periodic=true");
    expect_placed("fill.arrangement=fcc fill.count=777 box.packing=0.5");
    expect_placed("fill.arrangement=fcc fill.count=1");
    expect_placed("fill.arrangement=fcc fill.count=30 box.size=[20,1,20]");
    expect_placed(
        "fill.arrangement=fcc fill.count=100 physics.dimensions=2 box.size=[10,8.66025,1] "
        "box.packing=0.9 box.periodic=true");
}

TEST(CrystalFill, LeavesRoomForALargerSphere) {
    for (const std::string flat : {"fill.1.count=500", "physics.dimensions=2 fill.1.count=100"}) {
        const Snapshot start = state_after(
            scene_with("fill.count=1 fill.radius=1 fill.1.radius=0.1 fill.1.arrangement=fcc " +
                       flat),
            0);
        EXPECT_EQ(overlap_by_all_pairs(start), 0);
    }
}

TEST(CrystalFill, GivesEachSphereTwelveEqualNeighbours) {
    const Snapshot start = state_after(
        scene_with("fill.arrangement=fcc fill.count=108 box.size=6 box.periodic=true"), 0);
    for (const Particle& sphere : start.spheres) {
        EXPECT_EQ(std::ranges::count_if(start.spheres,
                                        [&](const Particle& other) {
                                            return std::abs(length(Space(start).nearest_image(
                                                                other.position - sphere.position)) -
                                                            std::numbers::sqrt2) < 1e-9;
                                        }),
                  12);
    }
}

TEST(Fill, HasExactlyItsTemperatureAndNoMomentum) {
    for (const int dimensions : {2, 3}) {
        const Simulation simulation(
            scene_with(fmt::format("fill.count=40 fill.radius=[0.1,0.5] fill.density=3 "
                                   "fill.temperature=2.5 physics.dimensions={}",
                                   dimensions)));
        EXPECT_NEAR(defined(simulation.measure().temperature), 2.5, 1e-13);
        EXPECT_LT(length(simulation.measure().momentum), 1e-13);
        for (const Particle& s : simulation.snapshot().spheres) {
            EXPECT_NEAR(
                s.mass,
                std::numbers::pi * s.radius * s.radius * (dimensions == 2 ? 3 : 4 * s.radius),
                1e-13);
            EXPECT_NEAR(s.radius, 0.3, 0.2);
        }
    }
}

TEST(Fill, OfDiscsStaysInTheMiddlePlaneAtOneSpeed) {
    const Scene scene = scene_with(
        "physics.dimensions=2 fill.count=50 fill.speed=3 box.size=[10,10,0.1] box.periodic=true");
    for (const Particle& disc : state_after(scene, 0).spheres)
        EXPECT_NEAR(length(disc.velocity), 3, 1e-14);
    for (const Particle& disc : state_after(scene, 5).spheres) EXPECT_EQ(disc.position.z, 0.05);
}

TEST(Fill, ThatCannotFitNamesThePackingAndARemedyThatWorks) {
    EXPECT_THAT(start_refusal("fill.count=1500"),
                mentions("1,500 spheres at packing 0.785", "radius = 0.397",
                         "box.size = [12.6, 12.6, 12.6]"));
    expect_placed("fill.count=1500 fill.radius=0.397");
    expect_placed("fill.count=1500 box.size=12.6");
    EXPECT_THAT(start_refusal("fill.count=3 box.size=1.5"), mentions("no room for 3 spheres"));
    EXPECT_THAT(
        start_refusal("fill.arrangement=fcc fill.count=501 box.packing=0.73 box.periodic=true"),
        mentions("whole cells"));
    EXPECT_THAT(start_refusal("fill.radius=6"), mentions("does not fit", "at least 12"));
    EXPECT_THAT(start_refusal("fill.count=1 fill.region=[[0,0,0],[0.5,9,9]]"),
                mentions("fill.0.region", "a diameter"));
    EXPECT_THAT(start_refusal("box.packing=0.3"), mentions("needs spheres"));
}

TEST(GivenSpheres, PartByInverseMassAndLeaveTouchingOnesAlone) {
    const Snapshot start = state_after(
        scene_with(
            "sphere.0.position=[5,5,5] sphere.0.mass=3 sphere.1.position=[5.6,5,5] "
            "sphere.2.position=[0.5,2,2] sphere.3.position=[1.5,2,2] sphere.4.position=[9.9,8,8]"),
        0);
    EXPECT_NEAR(start.spheres[0].position.x, 4.9, 1e-3);
    EXPECT_NEAR(start.spheres[1].position.x, 5.9, 1e-3);
    EXPECT_EQ(start.spheres[2].position.x, 0.5);
    EXPECT_EQ(start.spheres[3].position.x, 1.5);
    EXPECT_NEAR(start.spheres[4].position.x, 9.5, 1e-3);
}

TEST(GivenSpheres, InAnOverfullRowFindTheRoomBesideIt) {
    Scene scene;
    for (int i = 0; i < 14; ++i) scene.spheres.push_back({.position = {0.5 + 0.69 * i, 5, 5}});
    EXPECT_LT(overlap_by_all_pairs(state_after(scene, 0)), 1e-9);
}

TEST(GivenSpheres, ThatCannotFitNameThePacking) {
    Scene scene = scene_with("box.size=3");
    scene.spheres.assign(40, {.position = Vec3{1}});
    EXPECT_THAT(error_from([&] { Simulation{scene}; }),
                mentions("cannot be moved apart at packing 0.776", "box.size = ["));
}

TEST(Packing, ScalesPositionsAboutTheOrigin) {
    const Snapshot start =
        state_after(scene_with(fmt::format("box.origin=1 sphere.position=[6,3.5,6] box.packing={}",
                                           std::numbers::pi / 6 / 64)),
                    0);
    EXPECT_TRUE(near(start.box.size, Vec3{4}, 1e-12));
    EXPECT_TRUE(near(start.spheres[0].position, {3, 2, 3}, 1e-12));
}

TEST(Packing, ScalesTheShadowOfAnObstacleThatIsTurnedOutOfThePlane) {
    // Each has its own z along the box's y, and covers 8 of the 100 before the box doubles.
    for (const char* shape :
         {"obstacle.size=[2,1,4]",
          "obstacle.shape=convex obstacle.points=[[0,0,0],[4,0,0],[0,0,4],[0,1,0]]"}) {
        const Simulation discs(scene_with(
            fmt::format("physics.dimensions=2 fill.count=1 box.packing={} obstacle.center=5 "
                        "obstacle.rotation=[1,0,0,90] {}",
                        std::numbers::pi / 4 / 400, shape)));
        EXPECT_NEAR(discs.measure().volume, 400, 1e-9);
        EXPECT_NEAR(discs.measure().free_volume, 400 - 32, 0.5) << shape;
    }
}

TEST(Stretching, LengthensADrumAlongItsOwnAxis) {
    const Scene drum = scene_with(
        "obstacle.shape=cylinder obstacle.center=5 obstacle.radius=4 obstacle.length=10 "
        "obstacle.hollow=true obstacle.rotation=[1,0,0,90]");
    const Scene deeper = edited(drum, std::array{Command{StretchBox{{10, 10, 30}}}});
    EXPECT_EQ(deeper.obstacles[0].length, 30);
    EXPECT_EQ(deeper.obstacles[0].radius, 4);
}

TEST(Ids, AreKeptWhereGivenAndOtherwiseFollowTheLargest) {
    const Snapshot start = state_after(
        scene_with("sphere.0.position=1 sphere.1.position=3 sphere.1.id=7 fill.count=1"), 1);
    EXPECT_EQ(start.spheres[0].id, 8);
    EXPECT_EQ(start.spheres[1].id, 7);
    EXPECT_EQ(start.spheres[2].id, 9);
}

}  // namespace
}  // namespace carom::test
