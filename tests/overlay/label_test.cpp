#include "overlay/label_layout.hpp"
#include "overlay/legend.hpp"
#include "overlay/object_labels.hpp"
#include "overlay/offscreen_overlay.hpp"
#include "overlay/sensor_labels.hpp"
#include "render/force_chains.hpp"
#include "render/rendering.hpp"

namespace carom::test {
namespace {

class Labels : public Rendering {
protected:
    static constexpr Pane pane{level, Vec2{0}, Vec2{320, 240}};
    const Image blank_{size, std::vector(std::size_t{320} * 240, Rgba{0, 0, 0, 255})};
};

TEST_F(Labels, NeverMeetEachOtherAFigureOrThePanesEdge) {
    OffscreenOverlay overlay;
    Random random(3, Random::places);
    const ScreenRect figure{{200, 150}, {320, 240}};
    std::vector<ScreenRect> placed{figure};
    (void)overlay.draw_over(blank_, [&](ImDrawList&) {
        placed = {figure};  // It is called once for each pass.
        reserve_space(figure);
        for (int i = 0; i < 200; ++i) {
            const Vec2 low{random.uniform(150, 340), random.uniform(100, 260)};
            const auto place = place_label({low, low + Vec2{random.uniform(20, 70), 16}}, pane);
            if (!place) continue;
            EXPECT_TRUE(
                std::ranges::none_of(placed, [&](const auto& r) { return r.meets(*place); }));
            EXPECT_TRUE(all(greaterThan(place->low, Vec2{-1e-9})) &&
                        all(lessThan(place->high, pane.size + 1e-9)));
            placed.push_back(*place);
        }
    });
    EXPECT_GT(placed.size(), 30);
    EXPECT_LT(placed.size(), 200);
}

TEST_F(Labels, OfSensorsInletsAndGatesAtOnePlaceLeaveTheLegendAndEachOtherWhole) {
    const Region corner{{8, 1, 4}, {10, 2, 6}};
    const Snapshot snapshot{
        .spheres = {{}},
        .obstacles = {{.center = {{9, 1, 5}}, .size = Vec3{1}, .removed_at = 2}},
        .sensors = {{.region = corner}},
        .inlets = {{.name = "pump", .region = corner}}};
    OffscreenOverlay overlay;
    const auto drawn = [&](int layers) {
        return overlay.draw_over(blank_, [&](ImDrawList&) {
            draw_legend({.high = 4}, snapshot, pane);
            if (layers > 1) draw_sensor_labels(snapshot, {{.name = "bin"}}, {}, pane);
            if (layers > 2) draw_object_labels(snapshot, {}, pane);
        });
    };
    for (const int layers : {1, 2}) {
        const Image before = drawn(layers);
        const Image after = drawn(layers + 1);
        int added = 0;
        int overprinted = 0;
        for (std::size_t i = 0; i < before.pixels.size(); ++i) {
            if (before.pixels[i] != after.pixels[i])
                ++(before.pixels[i] == blank_.pixels[i] ? added : overprinted);
        }
        EXPECT_GT(added, 1000);
        EXPECT_EQ(overprinted, 0);
    }
}

TEST_F(Labels, TheStrongestForceStandsOutMostInEitherThemeAndTheLegendHasItsColour) {
    const Snapshot pair{.spheres = {{.position = {4, 5, 5}, .radius = 1},
                                    {.position = {6, 5, 5}, .radius = 1, .id = 1}},
                        .contacts = std::make_shared<std::vector<Contact>>(std::vector<Contact>{
                            {.other = {.id = 1}, .normal = {1, 0, 0}, .force = {-1, 0, 0}}})};
    for (const bool light : {false, true}) {
        const Image scene = picture(pair, level, {.forces = true}, {.light = light});
        const ColorScale scale = renderer_.color_scale();
        const auto contrast = [&](double share) {
            return std::abs(dot(Vec3(color_along(scale, share)) - Vec3(scene.at(0, 0)),
                                Vec3{0.21, 0.72, 0.07}));
        };
        EXPECT_GT(contrast(1), 120);
        EXPECT_GT(contrast(1), contrast(0) + 40);
        OffscreenOverlay overlay(light);
        const Image image =
            overlay.draw_over(scene, [&](ImDrawList&) { draw_legend(scale, pair, pane); });
        EXPECT_GT(std::ranges::count(image.pixels, color_along(scale, 1)), 15);
    }
}

}  // namespace
}  // namespace carom::test
