#include "sim/engine.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

// So many spheres that an inlet's are added to the neighbour list in place. The inlet lies among
// them, and reaches a wall, a periodic side and an obstacle.
TEST(Insertion, IntoALargePileMissesNoNeighbourAndKeepsEveryContact) {
    for (const std::string more : {"", "physics.stick=true", "physics.rolling_friction=0.1"}) {
        SCOPED_TRACE(more);
        const Scene scene = scene_with(
            "box.size=[10,16,18] box.periodic=[true,false,false] fill.count=600 fill.temperature=0 "
            "fill.region=[[0,0,0],[10,6,18]] physics.gravity=[0,-9.81,0] physics.restitution=0.3 "
            "physics.friction=0.5 obstacle.shape=sphere obstacle.center=[1,4,2] obstacle.radius=1 "
            "inlet.rate=150 inlet.velocity=[-2,-3,-1] inlet.region=[[0,2,0],[10,7,5]] " +
            more);
        Engine engine(scene, {.threads = 1});
        Engine copied(scene, {.threads = 2});
        for (int step = 1; step <= 40; ++step) {
            engine.advance_to(step / 60.0);
            const Measurements now = engine.measure(engine.snapshot());
            ASSERT_LT(now.max_overlap, 0.02);
            ASSERT_NEAR(now.energy_error, 0, 1e-4);
        }
        EXPECT_GT(engine.snapshot().spheres.size(), 640);
        while (!copied.advance_to(40 / 60.0, 3000)) copied = Engine(copied);
        EXPECT_TRUE(same_bits(engine.snapshot(), copied.snapshot()));
    }
}

}  // namespace
}  // namespace carom::test
