#include "io/lammps_job.hpp"

#include "carom/io.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/particle_text.hpp"
#include "model/space.hpp"

// Obstacles, their motion, inlets and outlets in the real LAMMPS.

namespace carom::test {
namespace {

class LammpsMotion : public testing::Test {
protected:
    void SetUp() override {
        if (Process({"sh", "-c", "command -v lmp"}, "/").wait().status != 0)
            GTEST_SKIP() << "install LAMMPS to run this";
    }

    Snapshot after_job(const Scene& scene, double duration) {
        refuse_what_lammps_lacks(scene);
        LammpsJob job = lammps_job(state_after(scene, 0), duration);
        folder_.write("in.lammps", job.script);
        for (const auto& [name, text] : job.files) folder_.write(name, text);
        SafeFile data(folder_ / "spheres.data");
        write_data(job.start, data, job.notes);
        data.commit();
        const Outcome outcome =
            Process({"env", "OMP_NUM_THREADS=1", "lmp", "-in", "in.lammps", "-log", "none"},
                    folder_.path())
                .wait();
        if (outcome.status != 0) throw Error(outcome.out + outcome.err + job.script);
        const auto trajectory = open_trajectory(folder_ / "trajectory.dump");
        return trajectory->snapshot(trajectory->find(-1));
    }

    /// Each sphere must have been deflected, and alike in both programs.
    void expect_the_same_bounces(const Scene& scene, double duration) {
        const Snapshot theirs = after_job(scene, duration);
        const Snapshot ours = state_after(scene, duration);
        ASSERT_EQ(theirs.spheres.size(), ours.spheres.size());
        for (std::size_t i = 0; i < ours.spheres.size(); ++i) {
            const double change = distance(ours.spheres[i].velocity, scene.spheres[i].velocity);
            EXPECT_GT(change, 0.5) << i;
            EXPECT_TRUE(near(theirs.spheres[i].velocity, ours.spheres[i].velocity, 0.04 * change))
                << i;
        }
    }

    Scene scene_of(const std::string& toml) {
        folder_.write("a.toml", toml);
        return load_scene(folder_ / "a.toml");
    }

    Folder folder_;
};

TEST_F(LammpsMotion, EachShapeDeflectsABallAsInCarom) {
    expect_the_same_bounces(scene_of(R"(
box = {size = [100, 20, 20], periodic = [false, false, true]}
physics.restitution = 0.8
obstacle = [
  {center = [5, 8, 10], size = [4, 1, 3], rotation = [1, 2, 3, 25]},
  {center = [15, 8, 10], size = [1, 4, 3], rotation = [0, 0, 1, 90]},
  {shape = "sphere", center = [25, 8, 0.2], radius = 1},
  {shape = "sphere", center = [35, 12, 10], radius = 3, hollow = true},
  {shape = "cylinder", center = [45, 8, 10], radius = 1, length = 4, rotation = [1, 0, 1, 70]},
  {shape = "cylinder", center = [55, 8, 10], radius = [1, 2], length = 2},
  {shape = "cylinder", center = [65, 9, 10], radius = [3, 1], length = 3, hollow = true, rotation = [1, 0, 0, 180]},
  {shape = "cylinder", center = [75, 12, 10], radius = 3, length = 4, hollow = true, rotation = [1, 0, 0, 90]},
  {center = [85, 10, 10], size = [3, 0.1, 3], removed_at = 0.3},
  {center = [85, 8, 10], size = [3, 1, 3], rotation = [0, 0, 1, 20]}]
sphere = [
  {position = [5, 11, 10], velocity = [0, -3, 0]}, {position = [15, 11, 10], velocity = [0, -3, 0]},
  {position = [25, 11, 19.8], velocity = [0, -3, 0]}, {position = [36, 11, 10], velocity = [0, -3, 0]},
  {position = [45, 11, 10], velocity = [0, -3, 0]}, {position = [55, 11, 10], velocity = [0, -3, 0]},
  {position = [67, 12, 10], velocity = [0, -3, 0]}, {position = [76, 11, 10], velocity = [0, -3, 0]},
  {position = [85, 11.7, 10], velocity = [0, -3, 0]}, {position = [36, 17, 10], velocity = [0, -3, 0]}]
)"),
                            1.1);
}

TEST_F(LammpsMotion, EachMotionThrowsABallAsInCarom) {
    expect_the_same_bounces(scene_of(R"(
time = 0.3
box = {size = [60, 20, 20], periodic = [false, false, true], shake = [0, 0.8, 0], shake_frequency = 0.2}
physics = {restitution = 0.8, friction = 0.05}
obstacle = [
  {center = [5, 8, 10], size = [3, 1, 3], velocity = [0.5, 3, 0], moves_from = 0.6},
  {center = [15, 10, 10], size = [0.2, 8, 3], rotation = [0, 0, 1, 140], spin = [0, 0, -1]},
  {shape = "sphere", center = [25, 9, 10], radius = 1, shake = [0, 1, 0], shake_frequency = 1, moves_until = 1.2},
  {center = [35, 8, 10], size = [3, 1, 20], belt = [0, 0, 4]},
  {shape = "cylinder", center = [45, 10, 10], radius = 3, length = 20, hollow = true, rotation = [1, 0, 0, 90], spin = [0, 0, 1]},
  {center = [55, 10, 18], size = 1, velocity = [0, 0, 4]}]
sphere = [
  {position = [5, 10, 10]}, {position = [18, 9.8, 10]}, {position = [25, 12, 10], velocity = [0, -2.5, 0]},
  {position = [35, 10, 19.9], velocity = [0, -3, 0]}, {position = [45, 9, 0], velocity = [0, -3, 0]},
  {position = [55, 10, 1]}, {position = [10, 1.2, 5]}]
)"),
                            1);
}

TEST_F(LammpsMotion, ADiscRollsUpWithTheWallOfADrum) {
    const Scene scene = scene_with(
        "physics.dimensions=2 box.size=[5,5,1] physics.gravity=[0,-9.81,0] physics.friction=0.3 "
        "physics.restitution=0.3 sphere.position=[2.5,1,0.5] obstacle.shape=cylinder "
        "obstacle.hollow=true obstacle.center=[2.5,2.5,0.5] obstacle.radius=2 obstacle.length=1 "
        "obstacle.rotation=[1,0,0,90] obstacle.spin=[0,0,2]");
    const Particle theirs = after_job(scene, 0.8).spheres.at(0);
    const Particle ours = state_after(scene, 0.8).spheres[0];
    EXPECT_GT(ours.position.x, 2.8);
    EXPECT_TRUE(near(theirs.position, ours.position * Vec3{1, 1, 0}, 0.01));
    EXPECT_TRUE(near(theirs.spin, ours.spin, 0.05));
}

TEST_F(LammpsMotion, InletsAndOutletsAddAndTakeTheSameSpheres) {
    const Scene scene = scene_of(R"(
box.size = [10, 12, 10]
material = [{name = "kept"}, {name = "taken"}]
inlet = [{region = [[0, 8, 0], [5, 12, 10]], rate = 40, from = 0.2, until = 0.71, radius = [0.2, 0.4], density = 3, velocity = [0, -4, 0], material = "kept"},
         {region = [[5, 8, 0], [10, 9, 10]], rate = 30, count = 12, mass = 2, velocity = [0, -4, 0], material = "taken"}]
outlet = [{region = [[0, 7, 0], [10, 7, 10]], material = "taken"}]
)");
    const Snapshot middle = after_job(scene, 0.35);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(middle.spheres, 2.0, &Particle::mass)), 11,
                1);
    const Snapshot end = after_job(scene, 1);
    EXPECT_NEAR(static_cast<double>(end.spheres.size()), 21, 1);
    for (const Particle& sphere : end.spheres) {
        EXPECT_NEAR(sphere.radius, 0.3, 0.1);
        EXPECT_NEAR(sphere.mass, 3 * ball_volume(sphere.radius, 3), 1e-12);
        EXPECT_EQ(sphere.velocity, (Vec3{0, -4, 0}));
    }
}

TEST(LammpsJobs, RefuseByNameWhatNoRegionOrFixDescribes) {
    const auto refusal = [](const std::string& settings) {
        return error_from([&] {
            const Scene scene = scene_with("sphere.position=1 obstacle.center=5 " + settings);
            refuse_what_lammps_lacks(scene);
            static_cast<void>(lammps_job(state_after(scene, 0), 1));
        });
    };
    EXPECT_THAT(refusal("obstacle.shape=convex obstacle.points=[[0,0,0],[1,0,0],[0,1,0],[0,0,1]]"),
                mentions("a convex hull", "obstacle.0"));
    EXPECT_THAT(refusal("obstacle.size=1 obstacle.belt=[1,0,0]"), mentions("obstacle.0.belt"));
    EXPECT_THAT(refusal("obstacle.size=1 obstacle.rotation=[1,0,0,30] obstacle.spin=[0,1,0]"),
                mentions("obstacle.0.spin", "one axis"));
    EXPECT_THAT(refusal("obstacle.size=1 obstacle.rotation=[1,0,0,30] physics.dimensions=2"),
                mentions("obstacle.0", "aslant"));
    EXPECT_THAT(refusal("obstacle.size=1 inlet.rate=1 inlet.region=[[2,2,2],[9,9,9]]"),
                mentions("obstacle.0 reaches into", "inlet.0.region"));
    EXPECT_THAT(refusal("obstacle.size=1 box.pressure=1"), mentions("box.pressure"));
    EXPECT_EQ(refusal("obstacle.size=[10,1,1] obstacle.belt=[1,0,0]"), "nothing was thrown");
}

}  // namespace
}  // namespace carom::test
