#include "base/portable_math.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/random.hpp"

namespace carom::test {
namespace {

/// In units of the last place of the long double's value.
double ulps_from(double value, long double truth) {
    return static_cast<double>(std::abs(value - truth) / std::ldexp(1.0L, std::ilogb(truth) - 52));
}

TEST(PortableMath, LogAndCbrtAgreeWithLongDoubles) {
    Random random(1, Random::radii);
    for (int draw = 0; draw < 20'000; ++draw) {
        const int exponent = draw % 2 == 0 ? 0 : static_cast<int>(random.uniform(-900, 900));
        const double x = std::ldexp(random.uniform(0.5, 2), exponent);
        ASSERT_LT(ulps_from(portable::log(x), std::log(static_cast<long double>(x))), 4) << x;
        ASSERT_LT(ulps_from(portable::cbrt(x), std::cbrt(static_cast<long double>(x))), 2) << x;
    }
    EXPECT_EQ(portable::log(1), 0);
    for (int side = -300; side <= 300; ++side) ASSERT_EQ(portable::cbrt(side * side * side), side);
}

TEST(PortableMath, CosineAndSineAgreeWithLongDoubles) {
    Random random(2, Random::radii);
    for (int draw = 0; draw < 20'000; ++draw) {
        const double turns = random.uniform(-20, 20);
        const long double angle = 2 * std::numbers::pi_v<long double> * turns;
        ASSERT_NEAR(portable::cos_sin(turns).x, static_cast<double>(std::cos(angle)), 4e-16);
        ASSERT_NEAR(portable::cos_sin(turns).y, static_cast<double>(std::sin(angle)), 4e-16);
    }
    EXPECT_EQ(portable::cos_sin(0.25), Vec2(0, 1));
    EXPECT_EQ(portable::cos_sin(-0.5), Vec2(-1, 0));
    EXPECT_EQ(portable::cos_sin(1e9 + 0.75), Vec2(0, -1));
}

}  // namespace
}  // namespace carom::test
