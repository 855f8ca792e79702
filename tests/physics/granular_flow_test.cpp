#include "carom/io.hpp"
#include "support/piles.hpp"

// LAMMPS's figures are from data files of the same starts, by `carom convert`.

namespace carom::test {
namespace {

/// The floor's load at time 6, for the seeds from 1.
std::vector<double> column_loads(int seeds, const std::string& more = "") {
    std::vector<double> loads;
    for (int seed = 1; seed <= seeds; ++seed) {
        Simulation column(column_scene(seed, more), 1);
        column.advance(6);
        loads.push_back(floor_load(column));
    }
    return loads;
}

TEST(SlowColumn, LoadsItsFloorAsInLammpsWhateverTheSubsteps) {
    // With gran/hooke/history 3e5 NULL 593.7 NULL 0.5 0 for pairs and walls, and a step of 2.03e-4.
    const std::vector<double> lammps{415, 495, 621, 541, 442, 604, 570, 445};
    const std::vector<double> loads = column_loads(8);
    EXPECT_THAT(loads, testing::Each(testing::Lt(800)));
    EXPECT_THAT(mean_of(loads), testing::AllOf(testing::Gt(400), testing::Lt(650)));
    // One start differs from the next by about 100, so two means of eight do by about 50.
    EXPECT_NEAR(mean_of(loads), mean_of(lammps), 125);
    EXPECT_NEAR(mean_of(column_loads(8, "physics.substeps=32")) / mean_of(loads), 1, 0.2);
}

TEST(Column, WithoutFrictionRestsWhollyOnItsFloor) {
    EXPECT_NEAR(column_loads(1, "physics.friction=0").front(), 800, 4);
}

/// A block collapses from against a wall. A wedge's slope is its centroid's height over its reach.
double heap_degrees(int seed, const std::string& more = "") {
    const Snapshot heap = state_after(
        scene_with("box.size=[50,30,5] box.periodic=[false,false,true] physics.gravity=[0,-9.81,0] "
                   "physics.restitution=0.3 physics.friction=0.5 physics.rolling_friction=0.1 "
                   "fill.count=700 fill.radius=[0.45,0.55] fill.temperature=0 "
                   "fill.region=[[0,0,0],[9,18,5]] seed=" +
                   std::to_string(seed) + " " + more),
        8);
    Vec3 sum{0};
    for (const Particle& sphere : heap.spheres) sum += sphere.position;
    return glm::degrees(std::atan2(sum.y, sum.x));
}

TEST(SlowHeap, HasTheAngleOfReposeOfLammpsWhateverTheSubsteps) {
    // With granular: hooke 2e5 450 (320 at walls) tangential linear_history 57143 0.2 0.5 rolling
    // sds 57143 40 0.1 damping mass_velocity, and a step of 4e-4. Its rolling friction acts in
    // impacts too.
    const std::vector<double> lammps{13.08, 13.42, 13.20, 13.04};
    const std::vector<double> angles{heap_degrees(1), heap_degrees(2), heap_degrees(3),
                                     heap_degrees(4)};
    EXPECT_NEAR(mean_of(angles), mean_of(lammps), 1.5);
    EXPECT_NEAR(heap_degrees(1, "physics.substeps=64"), mean_of(angles), 0.75);
}

TEST(SlowHourglass, FlowsAlikeWhateverTheSubsteps) {
    const auto fallen = [](const std::string& substeps) {
        const Scene scene = scene_with("physics.substeps=" + substeps, load_scene("hourglass"));
        return static_cast<double>(measured(scene, 0, 4).sensors[0].inside);
    };
    const double usual = fallen("4");
    EXPECT_GT(usual, 200);
    EXPECT_NEAR(fallen("48") / usual, 1, 0.1);
}

TEST(Presets, InColumnTheFloorsLoadLevelsOff) {
    std::map<std::string, double> loads;
    for (const std::string seed : {"1", "2", "3", "4"}) {
        Simulation simulation(scene_with("seed=" + seed, load_scene("column")));
        simulation.advance(5);
        for (const char* floor : {"short", "tall"})
            loads[floor] += floor_load(simulation, floor) / 4;
    }
    // Four times the grains, and not twice the load.
    EXPECT_GT(loads["short"], 0.5 * 90);
    EXPECT_LT(loads["tall"], 2 * loads["short"]);
}

TEST(Pile, ThatIsACrystalComesToRestToo) {
    // Twelve contacts a sphere ring faster than those of any disordered pile.
    Scene crystal = scene_with(
        "box.periodic=[true,false,true] physics.gravity=[0,-9.81,0] physics.sleep=false "
        "physics.restitution=0.3 physics.friction=0.5 time=1");
    const double side = 0.999 * std::numbers::sqrt2;
    crystal.box.size = {4 * side, 20, 4 * side};
    for (int y = 0; y < 10; ++y) {
        for (int site = 0; site < 64; ++site) {
            const glm::ivec3 place{site % 8, y, site / 8};
            if ((place.x + place.y + place.z) % 2 == 0)
                crystal.spheres.push_back(
                    {.position = Vec3(place) * (side / 2) + Vec3{0.1, 0.5, 0.1},
                     .spin = Vec3{0.01 * (site % 3), 0.01, 0}});
        }
    }
    for (const std::string friction : {"0.5", "0"}) {
        const Snapshot end = state_after(scene_with("physics.friction=" + friction, crystal), 5);
        EXPECT_GT(end.contacts->size(), 3 * end.spheres.size());
        for (const Particle& sphere : end.spheres)
            ASSERT_LT(length(sphere.velocity), 1e-3) << friction;
    }
}

}  // namespace
}  // namespace carom::test
