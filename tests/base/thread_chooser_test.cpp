#include "base/thread_chooser.hpp"

#include <gtest/gtest.h>

namespace carom::test {
namespace {

/// The mean time of a round, where the work is 1 and each thread adds `overhead`.
double mean_round(ThreadChooser& chooser, double overhead) {
    constexpr int rounds = 20'000;
    double sum = 0;
    for (int round = 0; round < rounds; ++round) {
        const double seconds = 1.0 / chooser.threads() + overhead * chooser.threads();
        chooser.record(seconds);
        sum += seconds;
    }
    return sum / rounds;
}

TEST(ThreadChooser, StaysNearTheQuickestCountAndFollowsAChange) {
    ThreadChooser chooser;
    chooser.set_range(2, 64);
    // The best count is 1 / √overhead, and then takes 2 √overhead.
    EXPECT_LT(mean_round(chooser, 1.0 / 256), 1.05 * 2 / 16);
    EXPECT_LT(mean_round(chooser, 1.0 / 16), 1.1 * 2 / 4);
    EXPECT_LT(mean_round(chooser, 1), 1.1 * 2);
}

TEST(ThreadChooser, KeepsToItsRange) {
    ThreadChooser chooser;
    chooser.set_range(1, 6);
    EXPECT_NEAR(mean_round(chooser, 0), 1.0 / 6, 0.01);
    chooser.set_range(2, 3);
    EXPECT_NEAR(mean_round(chooser, 0), 1.0 / 3, 0.01);
}

}  // namespace
}  // namespace carom::test
