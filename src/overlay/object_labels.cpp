#include "overlay/object_labels.hpp"

#include "base/translation.hpp"
#include "overlay/pane_painter.hpp"
#include "render/zones.hpp"

namespace carom {
namespace {

/// More would hide the scene that they are to explain.
constexpr std::size_t most_object_labels = 12;

std::string caption_of(const Zone& zone, const Snapshot& snapshot) {
    const bool is_inlet = zone.section == "inlet";
    const std::optional<std::string>& own =
        is_inlet ? snapshot.inlets[zone.index].name : snapshot.outlets[zone.index].name;
    const std::string name = own ? tr_scene(*own) : is_inlet ? tr("inlet") : tr("outlet");
    return zone.is_open ? name : tr("{}, closed", name);
}

}  // namespace

void draw_object_labels(const Snapshot& snapshot, const View& view, const Pane& pane) {
    const DrawContext context(snapshot, view);
    PanePainter painter(pane);
    std::size_t drawn = 0;
    const auto label = [&](Vec3 from, Vec3 at, const std::string& caption, ImU32 color) {
        const std::optional<Vec2> pixel = pane.project(at);
        const bool in_sight =
            pixel && *pixel == clamp(*pixel, pane.corner, pane.corner + pane.size);
        if (in_sight && ++drawn <= most_object_labels) painter.label(from, at, caption, color);
    };
    // Beside a region, on the side that is farther from the middle of the box, it hides least.
    const Vec3 right = transpose(pane.lens.rotation)[0];
    for (const Zone& zone : zones_of(snapshot)) {
        const std::optional<Region> part = shown_part(zone.region, context);
        if (zone.section == "sensor" || !part) continue;
        const Vec3 middle = (part->low + part->high) / 2.0;
        const bool is_left = dot(middle - context.box.center(), right) < -0.01 * context.unit();
        const double reach = dot(magnitudes(right), part->high - part->low) / 2;
        label(middle, middle + right * (is_left ? -reach : reach), caption_of(zone, snapshot),
              to_imgui(color_of(zone, palette_of(theme::light))));
    }
    for (const Obstacle& gate : snapshot.obstacles) {
        if (!gate.removed_at || *gate.removed_at <= snapshot.time || !gate.center) continue;
        Vec3 middle = *gate.center;
        if (context.box.dimensions == 2) middle.z = context.box.center().z;
        if (!context.cut.hides(middle))
            label(middle, middle, tr("opens at time {}", number_text(*gate.removed_at)),
                  theme::text);
    }
}

}  // namespace carom
