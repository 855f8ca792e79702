#include "overlay/offscreen_overlay.hpp"

#include "overlay/chart_figure.hpp"
#include "overlay/collision_figure.hpp"
#include "overlay/legend.hpp"
#include "overlay/sensor_labels.hpp"
#include "render/rendering.hpp"

namespace carom::test {
namespace {

class Overlay : public Rendering {
protected:
    static constexpr Pane pane{level, Vec2{0}, Vec2{320, 240}};

    /// How many pixels of a rectangle are within a few levels of a colour.
    static int count_of(ImU32 color, const Image& image, glm::ivec2 low, glm::ivec2 high) {
        const glm::ivec3 wanted{color >> IM_COL32_R_SHIFT & 255U, color >> IM_COL32_G_SHIFT & 255U,
                                color >> IM_COL32_B_SHIFT & 255U};
        int count = 0;
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x)
                count += largest_part(Vec3(glm::ivec3(image.at(x, y)) - wanted)) < 30 ? 1 : 0;
        }
        return count;
    }

    const Snapshot sphere_ = state_after(scene_with("sphere.position=[2,8,5]"), 0);
    const Image blank_{size,
                       std::vector(static_cast<std::size_t>(size.x) * size.y, Rgba{0, 0, 0, 255})};
    OffscreenOverlay overlay_;
};

TEST_F(Overlay, ChangesNoPixelThatItDoesNotDrawOn) {
    const Image scene = picture(sphere_);
    EXPECT_EQ(overlay_.draw_over(scene, [](ImDrawList&) {}).pixels, scene.pixels);
    EXPECT_EQ(picture(sphere_).pixels, scene.pixels) << "the renderer's state is as it was";
}

TEST_F(Overlay, DrawsTheLegendsRampFromLowToHighInTheLowerRightCorner) {
    const Image image = overlay_.draw_over(blank_, [&](ImDrawList&) {
        draw_legend({.map = ColorMap::viridis, .high = 4}, sphere_, pane);
    });
    const auto found = [&](double share, glm::ivec2 low, glm::ivec2 high) {
        return count_of(to_imgui(ramp_color(ramp_of(ColorMap::viridis), share)), image, low, high);
    };
    EXPECT_GT(found(0.3, {100, 160}, {200, 240}), 100);
    EXPECT_GT(found(1, {260, 160}, size), 50);
    EXPECT_EQ(found(1, {0, 0}, {260, 240}), 0);
    EXPECT_GT(count_of(theme::dim, image, {110, 160}, {180, 188}), 20) << "the title";
}

TEST_F(Overlay, WritesASensorsCountsBeneathIt) {
    const Snapshot snapshot = state_after(
        scene_with("sphere.position=2 sensor.name=gate sensor.region=[[4,6,0],[6,8,10]]"), 0);
    const auto labelled = [&](std::int64_t inside) {
        return overlay_.draw_over(blank_, [&](ImDrawList&) {
            draw_sensor_labels(snapshot, {{"gate", inside, 0}}, {}, pane);
        });
    };
    // The sensor's foot is 20 pixels above the middle.
    const Image image = labelled(7);
    const int lettering = count_of(theme::text, image, {80, 100}, {240, 150});
    EXPECT_GT(lettering, 20);
    EXPECT_EQ(count_of(theme::text, image, {0, 0}, size), lettering);
    EXPECT_NE(labelled(8).pixels, image.pixels);
}

TEST_F(Overlay, DrawsAChartsBarsToTheirHeights) {
    Chart chart{"speed", "share"};
    chart.set_bins(2, 1);
    chart.add({"measured", Series::Style::bars, {1, 3}});
    const std::vector<Trace> traces = traces_of(chart, {});
    const Image image = overlay_.draw_over(
        blank_, [&](ImDrawList& list) { ChartFigure(list, chart, traces, Vec2{0}, size).draw(); });
    const auto height_at = [&](int x) {
        int height = 0;
        for (int y = 0; y < size.y; ++y) height += image.at(x, y).b > 190 ? 1 : 0;
        return height;
    };
    EXPECT_GT(height_at(120), 40);
    EXPECT_NEAR(height_at(220), 3 * height_at(120), 4);
}

TEST_F(Overlay, DrawsACollisionsNormalThroughTheContact) {
    const std::vector<Particle> pair{{.position = {4.5, 5, 5}, .velocity = {1, 1, 0}},
                                     {.position = {5.5, 5, 5}}};
    const Collision collision{.normal = {1, 0, 0}, .before = pair, .after = pair};
    const Image image =
        overlay_.draw_over(blank_, [&](ImDrawList&) { draw_collision_figure(collision, 2, pane); });
    EXPECT_GT(count_of(normal_color(), image, {70, 118}, {250, 123}), 30);
    EXPECT_EQ(count_of(normal_color(), image, {0, 200}, size), 0);
}

}  // namespace
}  // namespace carom::test
