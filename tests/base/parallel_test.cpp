#include "base/parallel.hpp"

#include <gmock/gmock.h>

namespace carom {
namespace {

TEST(Workers, DoAChoreOnceBesideEveryChunkOfALoop) {
    for (const int threads : {1, 0}) {
        for (const std::size_t count : {0, 7, 8, 1001}) {
            int chores = 0;
            std::vector<int> visits(count);
            Workers(threads).for_each_chunk_beside([&] { ++chores; }, count,
                                                   [&](std::size_t first, std::size_t end) {
                                                       for (; first < end; ++first) ++visits[first];
                                                   },
                                                   8);
            EXPECT_EQ(chores, 1);
            EXPECT_THAT(visits, testing::Each(1));
        }
    }
}

}  // namespace
}  // namespace carom
