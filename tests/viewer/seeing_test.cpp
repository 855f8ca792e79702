#include <fstream>

#include "overlay/collision_parts.hpp"
#include "overlay/legend.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"
#include "viewer/state/preferences.hpp"

namespace carom::test {
namespace {

using testing::DoubleEq;
using testing::Pointwise;

TEST(Legend, PutsRoundTicksWithinAnyRange) {
    EXPECT_THAT(ticks_of({.high = 3.46}, 6), Pointwise(DoubleEq(), {0, 1, 2, 3}));
    EXPECT_THAT(ticks_of({.low = -0.25, .high = 0.5}, 4),
                Pointwise(DoubleEq(), {-0.2, 0.0, 0.2, 0.4}));
    EXPECT_THAT(ticks_of({.low = 0.5, .high = 2e4, .logarithmic = true}, 3),
                Pointwise(DoubleEq(), {1, 100, 10000}));
    Random random(1, Random::places);
    for (int trial = 0; trial < 2000; ++trial) {
        const double low = random.normal() * std::pow(10, random.uniform(-50, 50));
        const ColorScale scale{.low = low,
                               .high = low + std::abs(low) * std::pow(10, random.uniform(-12, 3))};
        const int most = 2 + trial % 5;
        const std::vector<double> ticks = ticks_of(scale, most);
        ASSERT_THAT(std::ssize(ticks), testing::AllOf(testing::Ge(2), testing::Le(most)));
        for (const double tick : ticks) ASSERT_NEAR(scale.share_of(tick), 0.5, 0.501);
    }
}

TEST(Preferences, AreReadBackAndNonsenseLeavesTheDefaults) {
    const Folder folder;
    const std::filesystem::path file = folder / "new/carom/preferences.toml";
    EXPECT_EQ(Preferences::load(file), Preferences{});
    const Preferences projector{.light = true, .text_scale = 1.5};
    projector.save(file);
    EXPECT_EQ(Preferences::load(file), projector);
    std::ofstream(file) << "\xEF\xBB\xBFtext_scale = 1e9\r\n\ttheme='light' # for the caf\xE9\r\n";
    EXPECT_EQ(Preferences::load(file), (Preferences{.light = true}));
    std::ofstream(file) << "==\n";
    EXPECT_EQ(Preferences::load(file), Preferences{});
    EXPECT_EQ(Preferences::load(CAROM_SOURCE "/tests/compat/preferences/0_1.toml"),
              (Preferences{.light = true, .text_scale = 2}));
    EXPECT_THROW(projector.save(file / "beneath a file"), std::runtime_error);
}

TEST(CollisionTable, GivesOpposedTangentialVelocitiesOppositeSigns) {
    const std::vector<Particle> pair{{.velocity = {3, 1.5, 2}}, {.velocity = {-1, -0.5, 2}}};
    const Collision collision{.normal = {1, 0, 0}, .before = pair, .after = pair};
    EXPECT_TRUE(near(in_collision_axes(pair[0].velocity, collision), {3, 1.5, 2}, 1e-15));
    EXPECT_TRUE(near(in_collision_axes(pair[1].velocity, collision), {-1, -0.5, 2}, 1e-15));
}

}  // namespace
}  // namespace carom::test
