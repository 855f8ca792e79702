#include <gtest/gtest.h>

#include "physics/exact/calendar_queue.hpp"
#include "physics/neighbors/window_plan.hpp"

namespace carom::test {
namespace {

using exact::Candidate;
using exact::Event;
using exact::PackedCandidate;

TEST(PackedCandidates, KeepTheirSpheresAndShiftUntilEitherHasAnImpact) {
    std::vector<std::uint8_t> stamps(70'000, 255);
    const Candidate candidate{0.5, 69'999, 3, {-128, 127, 0}, Event::Kind::pair};
    ASSERT_TRUE(PackedCandidate::fits(candidate));
    const PackedCandidate filed(candidate, stamps.data());
    const Candidate back = filed.unpacked();
    EXPECT_EQ(std::tie(back.a, back.b, back.shift, back.kind),
              std::tie(candidate.a, candidate.b, candidate.shift, candidate.kind));
    for (const std::uint32_t slot : {candidate.a, candidate.b, 4U}) {
        ++stamps[slot];
        EXPECT_EQ(filed.is_stale(stamps.data()), slot != 4);
        --stamps[slot];
    }
}

TEST(PackedCandidates, KeepAHorizonsTimeAndRefuseAShiftThatTheyWouldLose) {
    const std::array<std::uint8_t, 2> stamps{};
    EXPECT_EQ(
        PackedCandidate({0.1, 1, 1, {}, Event::Kind::cell_exit}, stamps.data()).unpacked().time,
        0.1);
    exact::CalendarQueue calendar;
    calendar.reset(0, 1, 2);
    EXPECT_FALSE(calendar.add({0.5, 0, 1, {128, 0, 0}, Event::Kind::pair}));
    EXPECT_FALSE(calendar.add({0.5, 0, 1, {0, 0, -129}, Event::Kind::pair}));
    EXPECT_TRUE(calendar.add({0.5, 0, 1, {127, 0, -128}, Event::Kind::pair}));
}

TEST(Windows, AreFittedSoThatAWholeNumberReachTheGoal) {
    const WindowScale usual{.start = 10, .end = 11};
    EXPECT_DOUBLE_EQ(fitted_to(18.4, usual).end, 10 + 8.4 / 8);
    EXPECT_DOUBLE_EQ(fitted_to(11.3, usual).end, 10.65);
    EXPECT_EQ(fitted_to(11.1, usual).end, std::nextafter(11.1, 12));
    EXPECT_EQ(fitted_to(10.1, usual).end, 11);
    EXPECT_EQ(fitted_to(HUGE_VAL, usual).end, 11);
}

}  // namespace
}  // namespace carom::test
