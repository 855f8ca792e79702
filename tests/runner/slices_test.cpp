#include "runner/runner.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

/// A runner without a thread, and a scene that takes far longer than a slice to place.
class PlacingInSlices : public testing::Test {
protected:
    /// Steps until the bar of progress shows.
    void begin_placing() {
        while (!runner_.progress()) ASSERT_TRUE(runner_.step(std::chrono::milliseconds(0)));
    }
    Update settled() {
        runner_.settle();
        return runner_.take();
    }

    const std::string crowd_ = "fill.count=10000 box.packing=0.5";
    Runner runner_{1, [] {}, SteppedBy::caller};
};

TEST_F(PlacingInSlices, GivesTheBitsOfPlacingAtOnce) {
    runner_.send(request::Start{scene_with(crowd_)});
    begin_placing();
    int steps = 0;
    for (; runner_.progress(); ++steps) {
        ASSERT_FALSE(runner_.has_update());
        ASSERT_TRUE(runner_.has_work());
        runner_.step(std::chrono::milliseconds(0));
    }
    EXPECT_GT(steps, 10);
    EXPECT_FALSE(runner_.has_work());
    EXPECT_TRUE(same_bits(runner_.take().frame->snapshot, state_after(scene_with(crowd_), 0)));
}

TEST_F(PlacingInSlices, IsCutShortByTheNextEditWhichTakesOverItsCommands) {
    runner_.send(request::Start{scene_with("fill.count=5")});
    std::ignore = settled();
    runner_.send(request::ApplyEdit{commands_for(crowd_), 1});
    begin_placing();
    runner_.send(request::ApplyEdit{commands_for("fill.count=9000"), 2});
    const Update update = settled();
    EXPECT_THAT(update.results, testing::ElementsAre(testing::Field(&RequestResult::revision, 2)));
    EXPECT_TRUE(same_bits(update.frame->snapshot,
                          state_after(scene_with("fill.count=9000 box.packing=0.5"), 0)));
}

TEST_F(PlacingInSlices, GoesBackToTheFirstSceneIfTheEditThatCutItShortIsRefused) {
    runner_.send(request::Start{scene_with(crowd_)});
    begin_placing();
    runner_.send(request::ApplyEdit{commands_for("box.packing=0.7"), 1});
    const Update update = settled();
    ASSERT_EQ(update.results.size(), 1);
    EXPECT_TRUE(update.results[0].refusal);
    EXPECT_TRUE(same_bits(update.frame->snapshot, state_after(scene_with(crowd_), 0)));
}

TEST_F(PlacingInSlices, KeepsTheOldSceneIfTheNewOneJamsLate) {
    runner_.send(request::Start{scene_with("fill.count=5")});
    std::ignore = settled();
    runner_.send(request::Open{{{scene_with("fill.count=9 box.packing=0.59")}}});
    const Update update = settled();
    ASSERT_EQ(update.results.size(), 1);
    ASSERT_TRUE(update.results[0].refusal);
    EXPECT_THAT(update.results[0].refusal->what(), testing::HasSubstr("no room"));
    EXPECT_EQ(update.frame->snapshot.spheres.size(), 5);
}

}  // namespace
}  // namespace carom::test
