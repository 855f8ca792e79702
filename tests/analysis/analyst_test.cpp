#include "analysis/analyst.hpp"

#include <atomic>

#include "analysis/charts.hpp"
#include "support/process.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

TEST(Analyst, MaySkipFramesButNeitherTheFirstNorTheLastNorARewind) {
    std::atomic<bool> held = true;
    std::atomic<int> wakes = 0;
    Analyst analyst([&] {
        ++wakes;
        held.wait(true);
    });
    analyst.choose({Plot::msd});
    analyst.observe(flight(1));
    EXPECT_TRUE(eventually([&] { return wakes == 1; }));
    // The thread is held up, and none of these calls waits for it.
    for (const double time : {2, 3, 4, 5}) analyst.observe(flight(time, 1));
    held = false;
    held.notify_all();
    const auto reaches = [&](double time) {
        return eventually([&] { return analyst.report()->time == time; });
    };
    ASSERT_TRUE(reaches(5));
    EXPECT_THAT(analyst.report()->chart.x, ElementsAre(2, 5));

    for (const double time : {3, 6}) analyst.observe(flight(time, 1));
    ASSERT_TRUE(reaches(6));
    EXPECT_THAT(analyst.report()->chart.x, testing::Not(Contains(5)));
    EXPECT_EQ(column(analyst.report()->chart, "measured").back(), 16);

    analyst.choose({Plot::speeds});
    EXPECT_TRUE(eventually([&] { return analyst.report()->chart.x_name == "speed"; }));
}

TEST(Analyst, WorksWithoutAThreadWhenItsCallerStepsIt) {
    int wakes = 0;
    Analyst analyst([&] { ++wakes; }, SteppedBy::caller);
    analyst.choose({Plot::msd});
    for (const double time : {2, 3, 5}) analyst.observe(flight(time, 1));
    EXPECT_FALSE(analyst.report());
    analyst.step();
    EXPECT_THAT(analyst.report()->chart.x, ElementsAre(2, 5));
    analyst.step();
    EXPECT_EQ(wakes, 1) << "nothing had come";
}

}  // namespace
}  // namespace carom::test
