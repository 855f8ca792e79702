#include "frames/frame_sequence.hpp"

#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::vector<Snapshot> snapshots_of(FrameSequence frames) {
    std::vector<Snapshot> snapshots;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        while (!frames.go_to(i)) continue;
        snapshots.push_back(frames.read().snapshot);
    }
    return snapshots;
}

TEST(FrameSequence, OfARunHasTheBitsOfAnUnbrokenOneAtEachFrame) {
    const Scene scene = scene_with("fill.count=40 view.speed=2");
    const auto film = snapshots_of({scene, {.threads = 1}, 1.1, 8});
    ASSERT_EQ(film.size(), 5);
    EXPECT_TRUE(same_bits(film[0], state_after(scene, 0)));
    EXPECT_TRUE(same_bits(film[3], state_after(scene, 0.75)));
    EXPECT_TRUE(same_bits(film[4], state_after(scene, 1.1)));
}

TEST(FrameSequence, OfAFileGoesOnFromAFrameForAFilmAndLeadsUpToItForTrails) {
    Folder folder;
    folder.write("three.xyz", "1\n\nX 1 0 0\n1\n\nX 2 0 0\n1\n\nX 3 0 0\n");
    const auto places = [&](bool is_film) {
        const std::shared_ptr<Trajectory> file =
            open_trajectory(folder / "three.xyz", {.settings = {"view.trails=true"}});
        std::vector<double> xs;
        for (const Snapshot& snapshot : snapshots_of({file, file->find(1), is_film}))
            xs.push_back(snapshot.spheres.at(0).position.x);
        return xs;
    };
    EXPECT_THAT(places(true), testing::ElementsAre(2, 3));
    EXPECT_THAT(places(false), testing::ElementsAre(1, 2));
}

}  // namespace
}  // namespace carom::test
