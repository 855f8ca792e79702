#include "viewer/state/window_layout.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace carom::test {
namespace {

using Strip = WindowLayout::Strip;

double area_of(const Viewport& part) {
    return part.size.x * part.size.y;
}

TEST(WindowLayout, ALaptopsSceneGetsHalfOfTheWindowAboveAPlotThatCanBeRead) {
    const WindowLayout layout({{1366, 768}, 16, 38, 0, Strip::usual});
    EXPECT_FALSE(layout.has_drawer);
    EXPECT_GE(area_of(layout.scene), 1366 * 768 / 2);
    EXPECT_GE(layout.strip.size.y, 11 * 16);
}

TEST(WindowLayout, APhoneHasADrawerEitherWayUpWhichLeavesTheSceneInSight) {
    for (const Vec2 phone : {Vec2{390, 844}, Vec2{844, 390}}) {
        for (const bool open : {false, true}) {
            const WindowLayout layout({phone, 16, 70, 140, Strip::none, open});
            EXPECT_TRUE(layout.has_drawer);
            EXPECT_EQ(layout.is_stacked, phone.x < phone.y);
            EXPECT_GE(area_of(layout.scene), (open ? 0.3 : 0.55) * phone.x * phone.y);
        }
    }
}

TEST(WindowLayout, ThePartsFillAnyWindowAndNoneCoversAnother) {
    Random random(1, Random::velocities, 0);
    const auto from = [&](double least, double most) {
        return std::round(std::lerp(least, most, random.uniform()));
    };
    for (int trial = 0; trial < 500; ++trial) {
        const WindowLayout::Needs needs{
            {from(320, 2600), from(390, 1500)}, from(12, 32),  from(30, 80), from(40, 400),
            static_cast<Strip>(trial % 3),      trial % 2 == 0};
        const WindowLayout layout(needs);
        if (layout.scene.size.y == 1) continue;  // The text is too large for the window.
        const Viewport toolbar{Vec2{0}, {needs.window.x, layout.drawer_closed ? 0 : needs.toolbar}};
        const std::array parts{toolbar, layout.panel, layout.scene, layout.time_bar, layout.strip};
        double area = 0;
        for (const Viewport& a : parts) {
            area += area_of(a);
            EXPECT_TRUE(all(lessThanEqual(a.corner + a.size, needs.window))) << trial;
            for (const Viewport& b : parts) {
                const Vec2 shared =
                    min(a.corner + a.size, b.corner + b.size) - max(a.corner, b.corner);
                EXPECT_TRUE(&a == &b || shared.x <= 0 || shared.y <= 0) << trial;
            }
        }
        EXPECT_EQ(area, needs.window.x * needs.window.y) << trial;
    }
}

}  // namespace
}  // namespace carom::test
