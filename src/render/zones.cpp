#include "render/zones.hpp"

namespace carom {
namespace {

bool is_open_at(const Inlet& inlet, double time) {
    return inlet.rate > 0 && time >= inlet.from.value_or(-HUGE_VAL) &&
           time < inlet.until.value_or(HUGE_VAL) && (!inlet.count || inlet.inserted < *inlet.count);
}

/// Its head has barbs in two planes, so that it reads from any side.
void add_flow_arrow(const Region& region, Vec3 flow, Rgba color, const DrawContext& context,
                    LineList& lines) {
    const Vec3 sides = region.high - region.low;
    const double half = std::clamp(0.35 * dot(magnitudes(flow), sides), 0.025 * context.unit(),
                                   0.06 * context.unit());
    const Vec3 tip = (region.low + region.high) / 2.0 + flow * half;
    add_line(lines, context, tip - 2 * half * flow, tip, color, 1.6F);
    const Vec3 aside =
        normalize(cross(flow, std::abs(flow.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const Vec3 deep = context.box.dimensions == 3 ? cross(flow, aside) : aside;
    for (const Vec3 barb : {aside, -aside, deep, -deep})
        add_line(lines, context, tip + half * (0.45 * barb - 0.7 * flow), tip, color, 1.6F);
}

}  // namespace

std::vector<Zone> zones_of(const Snapshot& snapshot) {
    std::vector<Zone> zones;
    zones.reserve(snapshot.sensors.size() + snapshot.inlets.size() + snapshot.outlets.size());
    for (std::size_t i = 0; i < snapshot.sensors.size(); ++i)
        zones.push_back({"sensor", i, snapshot.sensors[i].region});
    for (std::size_t i = 0; i < snapshot.inlets.size(); ++i) {
        const Inlet& inlet = snapshot.inlets[i];
        const Vec3 flow = inlet.velocity == Vec3{0} ? snapshot.physics.gravity : inlet.velocity;
        zones.push_back({"inlet", i, inlet.region, is_open_at(inlet, snapshot.time),
                         flow == Vec3{0} ? flow : normalize(flow)});
    }
    for (std::size_t i = 0; i < snapshot.outlets.size(); ++i)
        zones.push_back({"outlet", i, snapshot.outlets[i].region});
    return zones;
}

Rgba color_of(const Zone& zone, const Palette& palette) {
    if (zone.section == "sensor") return palette.sensor;
    return zone.section == "inlet" ? palette.inlet : palette.outlet;
}

void add_zone(const Zone& zone, const DrawContext& context, LineList& lines,
              std::vector<DrawnSurface>& surfaces) {
    const std::optional<Region> part = shown_part(zone.region, context);
    if (!part) return;
    Rgba color = color_of(zone, context.palette);
    if (!zone.is_open) color.a = 110;
    add_outline(lines, context, *part, color);
    if (zone.section == "sensor" || !zone.is_open) return;
    surfaces.push_back(box_surface(*part, color, 0.12));
    surfaces.back().has_edges = false;
    if (zone.flow != Vec3{0}) add_flow_arrow(*part, zone.flow, color, context, lines);
}

}  // namespace carom
