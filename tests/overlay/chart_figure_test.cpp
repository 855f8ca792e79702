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

class ChartLines : public Rendering {
protected:
    /// Whether a level series with these rows is drawn at `x`.
    bool is_drawn_at(double x, const std::vector<double>& rows,
                     Series::Style style = Series::Style::line) {
        Chart chart{"time", "height", rows};
        chart.add({"level", style, std::vector<std::optional<double>>(rows.size(), 0.9)});
        const std::vector<Trace> traces{{chart.series.data(), IM_COL32(255, 0, 0, 255), true}};
        const Image blank{size, std::vector(static_cast<std::size_t>(size.x) * size.y, Rgba{0})};
        glm::ivec2 place{0};
        const Image image = overlay_.draw_over(blank, [&](ImDrawList& list) {
            const ChartFigure figure(list, chart, traces, Vec2{0}, Vec2(size));
            figure.draw();
            place = figure.at(x, 0.9);
        });
        // Far enough to reach from one dash to the next.
        for (int column = place.x - 4; column <= place.x + 4; ++column) {
            const Rgba pixel = image.at(column, place.y);
            if (pixel.r > pixel.g + 60) return true;
        }
        return false;
    }

private:
    OffscreenOverlay overlay_;
};

TEST_F(ChartLines, AreLeftOpenAcrossAJumpButTheoryIsNot) {
    const std::vector<double> rows{0, 0.1, 0.2, 0.3, 3, 3.001, 5, 5.001};
    EXPECT_TRUE(is_drawn_at(0.15, rows));
    EXPECT_FALSE(is_drawn_at(1.5, rows));
    EXPECT_TRUE(is_drawn_at(3, rows));
    EXPECT_FALSE(is_drawn_at(4, rows));
    EXPECT_TRUE(is_drawn_at(1.5, rows, Series::Style::theory));
}

TEST_F(ChartLines, JoinRowsThatAreFewOrGrowSparse) {
    EXPECT_TRUE(is_drawn_at(2.5, {0, 5}));
    EXPECT_TRUE(is_drawn_at(12, {0, 1, 2, 4, 8, 16}));
    EXPECT_TRUE(is_drawn_at(0.7, {0, 0.01, 0.02, 1, 2}));
}

}  // namespace
}  // namespace carom::test
