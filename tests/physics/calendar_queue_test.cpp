#include <gtest/gtest.h>

#include "base/random.hpp"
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

/// Gives each candidate the time that is listed for its first sphere.
struct ListedTimes {
    std::span<const double> times;

    void foresee(const auto& /*candidate_or_event*/) const {}
    [[nodiscard]] double time_of(const Candidate& candidate) const { return times[candidate.a]; }
    static void write_event(const Candidate& candidate, Event& event) {
        event = {.time = candidate.time, .rank = candidate.a, .a = candidate.a, .b = candidate.a};
    }
};

TEST(CalendarQueue, GivesEventsInOrderHoweverEarlyAndCrowdedTheirCandidates) {
    constexpr std::uint32_t count = 5000;
    Bodies bodies;
    bodies.flights.resize(count);
    exact::CalendarQueue calendar;
    calendar.reset(0, 1, count);
    Random random(1, Random::places);
    std::vector<double> times(count);
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        times[slot] = slot % 10 == 0 ? 0.5 : random.uniform(0, 1.1);
        const double earliest = times[slot] - std::pow(10, random.uniform(-5, 0));
        if (!calendar.add({earliest, slot, slot, {}, Event::Kind::pair}))
            calendar.push({.time = times[slot], .rank = slot, .a = slot, .b = slot});
    }
    std::vector<double> given;
    for (; const Event* event = calendar.next(bodies, ListedTimes{times}); calendar.pop())
        given.push_back(event->time);
    std::erase_if(times, [](double time) { return time >= 1; });
    std::ranges::sort(times);
    EXPECT_TRUE(given == times);
}

TEST(Windows, AreFittedSoThatAWholeNumberReachTheGoal) {
    const WindowScale usual{.start = 10, .end = 11};
    const auto end_for = [&](double until) { return fitted_to(until, usual, 0.6).end; };
    EXPECT_DOUBLE_EQ(end_for(18.4), 10 + 8.4 / 8);
    EXPECT_DOUBLE_EQ(end_for(11.45), 10.725);
    EXPECT_EQ(end_for(11.3), std::nextafter(11.3, 12));
    EXPECT_EQ(end_for(10.1), 11);
    EXPECT_EQ(end_for(HUGE_VAL), 11);
}

}  // namespace
}  // namespace carom::test
