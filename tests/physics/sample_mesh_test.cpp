#include "geometry/weld.hpp"
#include "io/mesh_file.hpp"
#include "support/meshes.hpp"

// Meshes from other programs, as they were published.

namespace carom::test {
namespace {

class SampleMeshes : public testing::Test {
protected:
    void SetUp() override {
        if (std::string_view(CAROM_SAMPLES).empty())
            GTEST_SKIP() << "configure with -DCAROM_SAMPLES=FOLDER to read other programs' meshes";
    }

    [[nodiscard]] static std::filesystem::path sample(const std::string& name) {
        return std::filesystem::path(CAROM_SAMPLES) / "meshes" / name;
    }

    /// Runs on, and fails if a sphere's centre ever passes through the first obstacle. Looks are so
    /// close together that no sphere gets round an edge between two.
    static void advance_without_a_leak(Simulation& run, double duration, double between_looks) {
        Snapshot before = run.snapshot();
        for (const double end = run.time() + duration; run.time() < end;) {
            run.advance(between_looks);
            Snapshot now = run.snapshot();
            const PosedShape was = posed_shape(before.obstacles[0], 0, Space(now));
            const PosedShape is = posed_shape(now.obstacles[0], 0, Space(now));
            for (std::size_t i = 0; i < now.spheres.size(); ++i) {
                const Vec3 from = (before.spheres[i].position - was.center) * was.rotation;
                const Vec3 to = (now.spheres[i].position - is.center) * is.rotation;
                const auto hit = cast({from, to - from}, is.shape);
                ASSERT_TRUE(!hit || hit->t > 1) << "sphere " << i << " at time " << now.time;
            }
            before = std::move(now);
        }
        EXPECT_LT(run.measure().max_overlap, 0.02);
        EXPECT_LT(std::abs(run.measure().energy_error), 1e-3);
    }
};

TEST_F(SampleMeshes, HaveTheirTrianglesAndBounds) {
    struct Row {
        std::string name;
        std::size_t triangles;
        Vec3 low;
        Vec3 high;
    };
    for (const Row& row :
         {Row{"deme_funnel.obj", 532, {-203.524, -206.720, 0}, {209.656, 206.043, 200}},
          {"deme_hourglass.obj", 1280, {-19.801, -19.799, 0.1}, {19.795, 19.8, 20}},
          {"deme_internal_mixer.obj", 2892, {-1.5, -1.5, -0.25}, {1.5, 1.5, 0.25}},
          {"liggghts_bucket.stl", 28, {0, 0, 0}, {124.212, 150.160, 200}}}) {
        const auto mesh = read_mesh(sample(row.name));
        EXPECT_EQ(mesh->triangles.size(), row.triangles) << row.name;
        EXPECT_TRUE(near(geometry::bounds(*mesh).low, row.low, 1e-3)) << row.name;
        EXPECT_TRUE(near(geometry::bounds(*mesh).high, row.high, 1e-3)) << row.name;
    }
}

TEST_F(SampleMeshes, SpheresPourThroughTheFunnel) {
    Scene scene = scene_with(
        "box.origin=[-60,-60,-15] box.size=[120,120,60] physics.gravity=[0,0,-98.1] "
        "physics.restitution=0.3 physics.friction=0.2 fill.count=400 fill.radius=[0.9,1.1] "
        "fill.temperature=0 fill.region=[[-14,-14,22],[14,14,44]] obstacle.shape=mesh");
    scene.obstacles[0].file = sample("deme_funnel.obj");
    Simulation run(scene, 1);
    advance_without_a_leak(run, 5, 0.01);
    for (const Particle& sphere : run.snapshot().spheres) EXPECT_LT(sphere.position.z, 0);
}

TEST_F(SampleMeshes, SpheresAreStirredByTheMixer) {
    Scene scene = scene_with(
        "box.origin=[-7,-7,-1.5] box.size=[14,14,8] physics.gravity=[0,0,-9.81] "
        "physics.restitution=0.3 physics.friction=0.3 fill.count=300 fill.radius=[0.3,0.4] "
        "fill.temperature=0 fill.region=[[-5,-5,-1.5],[5,5,4]] obstacle.shape=mesh "
        "obstacle.scale=4 obstacle.center=[0,0,-0.45] obstacle.spin=[0,0,1]");
    scene.obstacles[0].file = sample("deme_internal_mixer.obj");
    Simulation run(scene, 1);
    advance_without_a_leak(run, 3, 1.0 / 60);
    EXPECT_GT(run.measure().added_energy, 0);
    // Those within its reach go round with it.
    double angular_momentum = 0;
    double inertia = 0;
    for (const Particle& sphere : run.snapshot().spheres) {
        const Vec3 arm{sphere.position.x, sphere.position.y, 0};
        if (length(arm) > 5) continue;
        angular_momentum += cross(arm, sphere.velocity).z;
        inertia += squared(arm);
    }
    EXPECT_GT(angular_momentum / inertia, 0.2);
}

}  // namespace
}  // namespace carom::test
