#include "viewer/widgets/icons.hpp"

#include <numbers>

namespace carom {
namespace {

/// Draws in a square from −1 to 1, with y down.
struct Pen {
    Vec2 center;
    Vec2 scale;
    ImU32 color;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();

    [[nodiscard]] ImVec2 at(Vec2 point) const { return to_imgui(center + scale * point); }

    void bar(Vec2 low, Vec2 high) const {
        const Vec2 a = round(center + scale * low);
        const Vec2 b = round(center + scale * high);
        canvas.AddRectFilled(to_imgui(min(a, b)), to_imgui(max(a, b)), color);
    }

    /// Clockwise, for smooth edges.
    void triangle(Vec2 a, Vec2 b, Vec2 c) const {
        if (scale.x < 0) std::swap(b, c);
        canvas.AddTriangleFilled(at(a), at(b), at(c), color);
    }

    void line(std::initializer_list<Vec2> points) const {
        for (const Vec2 point : points) canvas.PathLineTo(at(point));
        canvas.PathStroke(color, 0, em(0.11F));
    }

    /// Clockwise from the right, in turns.
    void arc(Vec2 middle, double radius, double from, double to) const {
        constexpr int segments = 20;
        for (int i = 0; i <= segments; ++i) {
            const double angle = 2 * std::numbers::pi * std::lerp(from, to, 1.0 * i / segments);
            canvas.PathLineTo(at(middle + radius * Vec2{std::cos(angle), std::sin(angle)}));
        }
        canvas.PathStroke(color, 0, em(0.11F));
    }
};

}  // namespace

void draw_icon(Icon icon, Vec2 center, ImU32 color) {
    const bool mirrored = icon == Icon::frame_back || icon == Icon::redo;
    const Pen pen{round(center), Vec2{em(mirrored ? -0.4F : 0.4F), em(0.4F)}, color};
    switch (icon) {
        case Icon::play:
            return pen.triangle({-0.7, -1}, {1, 0}, {-0.7, 1});
        case Icon::pause:
            pen.bar({-0.8, -0.9}, {-0.25, 0.9});
            return pen.bar({0.25, -0.9}, {0.8, 0.9});
        case Icon::frame_back:
        case Icon::frame_on:
            pen.bar({-0.9, -0.8}, {-0.55, 0.8});
            return pen.triangle({-0.2, -0.8}, {1, 0}, {-0.2, 0.8});
        case Icon::restart:
            pen.arc({0, 0.1}, 0.85, -0.27, 0.55);
            return pen.triangle({-0.05, -1.3}, {-0.05, -0.2}, {-0.8, -0.75});
        case Icon::undo:
        case Icon::redo:
            pen.line({{-0.5, -0.4}, {0.35, -0.4}});
            pen.arc({0.35, 0.25}, 0.65, -0.25, 0.25);
            pen.line({{0.35, 0.9}, {-0.4, 0.9}});
            return pen.triangle({-0.35, -1}, {-0.35, 0.2}, {-1.15, -0.4});
        case Icon::close:
            pen.line({{-0.6, -0.6}, {0.6, 0.6}});
            return pen.line({{-0.6, 0.6}, {0.6, -0.6}});
        case Icon::up:
            pen.line({{0, 0.9}, {0, -0.8}});
            return pen.line({{-0.7, -0.1}, {0, -0.8}, {0.7, -0.1}});
        case Icon::folder:
            pen.bar({-1, -0.85}, {-0.1, -0.5});
            return pen.bar({-1, -0.55}, {1, 0.8});
    }
}

}  // namespace carom
