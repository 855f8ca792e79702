#include "runner/frame_recycler.hpp"

#include "sim/engine.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(FrameRecycler, PassesMemoryOnOnlyOnceNobodyHoldsTheFrame) {
    const FrameRecycler recycler;
    auto frame = recycler.share({.snapshot = {.spheres = std::vector<Particle>(5)}});
    const Particle* memory = frame->snapshot.spheres.data();
    std::shared_ptr<const Snapshot> plotted(frame, &frame->snapshot);
    frame.reset();
    EXPECT_TRUE(recycler.take_memory().empty());
    plotted.reset();
    EXPECT_EQ(recycler.take_memory().data(), memory);
    EXPECT_TRUE(recycler.take_memory().empty());
}

TEST(FrameRecycler, MayBeOutlivedByAFrame) {
    auto frame = FrameRecycler().share({.snapshot = {.spheres = std::vector<Particle>(5)}});
    EXPECT_EQ(frame->snapshot.spheres.size(), 5);
    frame.reset();
}

TEST(FrameRecycler, LeavesNothingOfEarlierSpheresInASnapshot) {
    const Particle stale{Vec3{1}, Vec3{2}, Vec3{3}, 4, 5, 6, 7, {8, 8, 8}, 9, {0, 1, 0, 0}};
    for (const std::string solver : {"exact", "stepped"}) {
        const Engine engine(scene_with("fill.count=40 physics.solver=" + solver));
        for (const std::size_t count : {10, 40, 60, 1000}) {
            const Snapshot reused = engine.snapshot(std::vector(count, stale));
            EXPECT_TRUE(same_bits(reused, engine.snapshot()));
            EXPECT_EQ(reused.spheres.front().orientation, Particle{}.orientation);
            EXPECT_LT(reused.spheres.capacity(), 1000);
        }
    }
}

}  // namespace
}  // namespace carom::test
