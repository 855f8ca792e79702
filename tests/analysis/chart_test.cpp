#include "analysis/charts.hpp"
#include "analysis/scale.hpp"

namespace carom::test {
namespace {

TEST(Csv, NumbersKeepTheirBitsAndGapsStayEmpty) {
    Chart chart{.x_name = "time", .x = {0.1, 0.1 + 0.2}};
    chart.add({.name = "a", .values = {-1e-300, std::nan("")}});
    chart.add({.name = "nowhere", .values = {std::nullopt, std::nullopt}});
    EXPECT_EQ(to_csv(chart), "time,a\n0.1,-1e-300\n0.30000000000000004,\n");
}

TEST(Csv, NamesStayText) {
    Chart chart{.x_name = "sensor", .x = {1, 2, 3}, .names = {"=1+1", "007", "-a,\"b\"\nc"}};
    chart.add({.name = "@x, inside", .values = {1, 2, 3}});
    EXPECT_EQ(to_csv(chart), "sensor,\"'@x, inside\"\n'=1+1,1\n'007,2\n\"'-a,\"\"b\"\"\nc\",3\n");
}

std::vector<std::string> labels_of(const Scale& scale) {
    std::vector<std::string> labels;
    for (const double tick : scale.ticks()) labels.push_back(scale.label(tick));
    return labels;
}

TEST(Scale, TicksAreRoundNumbers) {
    using testing::ElementsAre;
    EXPECT_THAT(labels_of({0, 0.3, 3}), ElementsAre("0", "0.1", "0.2", "0.3"));
    EXPECT_THAT(labels_of(Scale(-3, 7, 3).rounded_outward()), ElementsAre("−5", "0", "5", "10"));
    EXPECT_THAT(labels_of({0, 1.2e-9, 3}), ElementsAre("0", "5e-10", "1.0e-09"));
    EXPECT_THAT(labels_of({0, 0, 2}), ElementsAre("0", "0.5", "1.0"));
}

TEST(Scale, AnyRangeGetsAFewTicksWithDifferentLabels) {
    Random random(1, Random::places);
    for (int round = 0; round < 2000; ++round) {
        const double low = random.normal() * std::pow(10, random.uniform(-60, 60));
        const double high = low + std::abs(low) * std::pow(10, random.uniform(-18, 3));
        const Scale scale(low, high, 6);
        const std::vector<std::string> labels = labels_of(scale);
        ASSERT_TRUE(labels.size() >= 2 && labels.size() <= 7) << low << " to " << high;
        ASSERT_EQ(std::ranges::adjacent_find(labels), labels.end()) << labels[0];
        for (const double tick : scale.ticks()) ASSERT_NEAR(scale.share(tick), 0.5, 0.501);
    }
}

}  // namespace
}  // namespace carom::test
