#include "overlay/chart_figure.hpp"

#include "overlay/offscreen_overlay.hpp"
#include "render/rendering.hpp"

namespace carom::test {
namespace {

using ChartLabels = Rendering;

/// The rectangle of each letter: they alone have a texture.
std::vector<glm::vec4> letters_in(const ImDrawList& list) {
    std::vector<glm::vec4> letters;
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    for (int i = 0; i < list.VtxBuffer.Size; ++i) {
        const ImDrawVert& corner = list.VtxBuffer[i];
        if (corner.uv.x == white.x && corner.uv.y == white.y) continue;
        const ImVec2 opposite = list.VtxBuffer[i + 2].pos;
        letters.emplace_back(corner.pos.x, corner.pos.y, opposite.x, opposite.y);
        i += 3;
    }
    return letters;
}

TEST_F(ChartLabels, NeverOverprintHoweverSmallTheChart) {
    Chart chart{"time since the start", "height above the floor"};
    Series peaks{"peaks", Series::Style::peaks};
    for (int bounce = 0; bounce < 40; ++bounce) {
        chart.x.push_back(12345 * (1 - std::pow(0.9, bounce)));
        peaks.values.emplace_back(6.4 * std::pow(0.81, bounce));
    }
    chart.add(peaks);
    OffscreenOverlay overlay;
    const Image blank{size, std::vector(static_cast<std::size_t>(size.x) * size.y, Rgba{0})};
    for (const Vec2 room : {Vec2(size), Vec2{200, 70}, Vec2{130, 64}}) {
        std::vector<glm::vec4> letters;
        std::ignore = overlay.draw_over(blank, [&](ImDrawList& list) {
            list.Flags &= ~ImDrawListFlags_AntiAliasedLinesUseTex;
            ChartFigure(list, chart, traces_of(chart, {}), Vec2{0}, room).draw();
            letters = letters_in(list);
        });
        EXPECT_GT(letters.size(), 30);
        for (const glm::vec4& one : letters) {
            const glm::vec2 middle{(one.x + one.z) / 2, (one.y + one.w) / 2};
            const auto covers_it = [&](const glm::vec4& other) {
                return middle.x > other.x && middle.x < other.z && middle.y > other.y &&
                       middle.y < other.w;
            };
            EXPECT_EQ(std::ranges::count_if(letters, covers_it), 1) << middle.x << ", " << middle.y;
        }
    }
}

}  // namespace
}  // namespace carom::test
