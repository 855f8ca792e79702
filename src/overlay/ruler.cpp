#include "overlay/ruler.hpp"

#include <algorithm>

#include "analysis/scale.hpp"
#include "base/translation.hpp"
#include "model/space.hpp"
#include "model/unit_labels.hpp"
#include "overlay/label_layout.hpp"
#include "overlay/pane_painter.hpp"

namespace carom {
namespace {

/// One side's rule. It counts from the box's low corner.
struct RulerSide {
    Vec3 origin;
    Vec3 along;   ///< Of unit length.
    Vec3 across;  ///< To the opposite side of the box.
    double length;

    [[nodiscard]] Vec3 at(double distance) const { return origin + along * distance; }
};

void draw_rule_of(const RulerSide& side, const std::string& unit, const Pane& pane) {
    const auto start = pane.project(side.origin);
    const auto end = pane.project(side.at(side.length));
    const auto opposite = pane.project(side.origin + side.across);
    if (!start || !end || !opposite) return;
    const double pixels = distance(*start, *end);
    if (pixels < em(2) || pixels > 1e5 || distance(*start, *opposite) < 1) return;
    const Vec2 along = normalize(*end - *start);
    Vec2 out{-along.y, along.x};
    if (dot(out, *opposite - *start) > 0) out = -out;

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const auto line = [&](Vec2 from, Vec2 to, ImU32 color, float width) {
        canvas.AddLine(to_imgui(from), to_imgui(to), color, em(width));
    };
    line(*start, *end, theme::text, 0.1F);
    const Scale major(0, side.length,
                      pixels / em(2 + 1.4F * std::abs(static_cast<float>(along.x))));
    const std::vector<double> ticks = major.ticks();
    for (const double tick : ticks) {
        const auto foot = pane.project(side.at(tick));
        const auto far = pane.project(side.at(tick) + side.across);
        if (!foot || !far) continue;
        line(*foot, *far, theme::faded(theme::text, 0.14), 0.06F);
        line(*foot, *foot + out * static_cast<double>(em(0.55F)), theme::text, 0.1F);
        const bool has_unit = tick == ticks.back() && !unit.empty();
        const std::string label = major.label(tick) + (has_unit ? ' ' + unit : "");
        const Vec2 size = size_of(label);
        const Vec2 low = *foot + out * static_cast<double>(em(0.8F)) - (0.5 - out / 2.0) * size;
        if (claim_space({low, low + size})) draw_text(label, low, Vec2{0}, theme::text);
    }
    const double step = ticks.size() > 1 ? ticks[1] : side.length;
    const double fine = round_step(step / 5.1);
    for (double count = 1; count * fine < side.length; ++count) {
        if (const auto foot = pane.project(side.at(count * fine)))
            line(*foot, *foot + out * static_cast<double>(em(0.3F)), theme::dim, 0.06F);
    }
}

}  // namespace

RulerPlane::RulerPlane(const Snapshot& snapshot, const View& view, const Lens& lens) {
    const Space space(snapshot);
    const Vec3 facing = magnitudes(transpose(lens.rotation)[2]);
    for (int axis = 0; axis < 2 && space.dimensions == 3; ++axis) {
        if (facing[axis] > facing[depth]) depth = axis;
    }
    across = depth == 0 ? 2 : 0;
    up = 3 - across - depth;
    const auto found =
        std::ranges::find(snapshot.spheres, view.selected.value_or(-1), &Particle::id);
    if (found != snapshot.spheres.end()) selected = &*found;
    origin = space.low;
    origin[depth] = (selected ? selected->position : space.center())[depth];
}

void draw_ruler(const Snapshot& snapshot, const View& view, const Pane& pane) {
    if (!view.ruler) return;
    const RulerPlane plane(snapshot, view, pane.lens);
    const std::string unit = unit_label(dimension::length, view.units);
    const Vec3 size = snapshot.box.size;
    PanePainter painter(pane);
    for (const auto& [axis, other] :
         {std::pair{plane.across, plane.up}, {plane.up, plane.across}}) {
        const RulerSide side{plane.origin, Mat3{1}[axis], Mat3{1}[other] * size[other], size[axis]};
        draw_rule_of(side, unit, pane);
        if (!plane.selected) continue;
        // Under gravity, a height is that of the underside, as in the plot of the path.
        Vec3 point = plane.selected->position;
        if (snapshot.physics.gravity[axis] < 0) point[axis] -= plane.selected->radius;
        const double reading = point[axis] - plane.origin[axis];
        painter.dashes(point, side.at(reading), theme::accent, 0.08F);
        const int decimals = std::max(0, 3 - static_cast<int>(std::ceil(std::log10(size[axis]))));
        painter.label(side.at(reading) - side.across, side.at(reading),
                      localized(fmt::format("{:.{}f}", std::max(0.0, reading), decimals)),
                      theme::accent);
    }
}

}  // namespace carom
