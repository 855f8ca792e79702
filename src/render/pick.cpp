#include "render/pick.hpp"

#include "model/fixtures.hpp"
#include "render/clipped_solids.hpp"
#include "render/piston.hpp"
#include "render/zones.hpp"

namespace carom {
namespace {

/// How many pixels a click may miss a line or the piston's handle.
constexpr double line_slack = 4;

/// Keeps the nearest of what a line of sight meets.
class Picker {
public:
    Picker(const DrawContext& context, Vec2 pixel)
        : context_(context), ray_(context.lens.ray_through(pixel, context.viewport)) {}

    void try_sphere(const Particle& sphere, std::size_t index) {
        const auto chord = chord_of({sphere.position, sphere.radius});
        if (chord && !context_.cut.hides(sphere.position))
            offer(chord->x, {Pick::Kind::sphere, index, sphere.id});
    }

    void try_solid(const Solid& solid) {
        const Pick pick = obstacle_pick(solid.obstacle);
        const double precedence = precedence_of(solid.obstacle);
        if (const auto* ball = std::get_if<geometry::Sphere>(&solid.shape)) {
            const auto chord = chord_of(*ball);
            if (!chord) return;
            const Vec2 beyond{context_.cut.beyond(at(chord->x)), context_.cut.beyond(at(chord->y))};
            if (beyond.x <= 0) return offer(chord->x, pick, precedence);
            if (beyond.y < 0)
                offer(std::lerp(chord->x, chord->y, beyond.x / (beyond.x - beyond.y)), pick,
                      precedence);
            return;
        }
        // An orthographic lens sees behind its eye too.
        const geometry::Box bounds = geometry::bounds(solid.shape);
        const double start = context_.perspective()
                                 ? 0
                                 : dot(bounds.low - ray_.origin, ray_.direction) -
                                       2 * distance(bounds.low, bounds.high);
        const auto hit = geometry::cast({at(start), ray_.direction}, solid.shape);
        if (hit && hit->normal != Vec3{0}) offer(start + hit->t, pick, precedence);
    }

    void try_surface(const PosedShape& posed, std::size_t index) {
        const auto [low, high] = posed.bounds();
        const Region room = room_for({low, high}, context_);
        const auto gap_at = [&](double t, double reach) {
            return signed_clearance(posed.shape, (at(t) - posed.center) * posed.rotation, reach)
                .distance;
        };
        const Pick pick = obstacle_pick(index);
        if (context_.box.dimensions == 2) {
            const auto span =
                span_in({{Vec2(room.low), posed.center.z}, {Vec2(room.high), posed.center.z}});
            if (!span) return;
            const double slack = is_solid(posed.shape) ? 0 : line_slack * pixel_at(at(span->x));
            if (gap_at(span->x, slack + pixel_at(at(span->x))) <= slack)
                offer(span->x, pick, precedence_of(index));
            return;
        }
        const double margin = 1e-6 * distance(low, high);
        const auto span = span_in({max(room.low, low - margin), min(room.high, high + margin)});
        if (!span) return;
        if (gap_at(span->x, margin) < 0) return offer(span->x, pick, precedence_of(index));
        const auto hit = cast({at(span->x), ray_.direction}, posed);
        if (hit && span->x + hit->t <= span->y) offer(span->x + hit->t, pick, precedence_of(index));
    }

    /// With `slack` in pixels.
    void try_region(const Region& region, const Pick& pick, double slack = 0) {
        const double margin = slack * pixel_at((region.low + region.high) / 2.0);
        if (const auto span = span_in({region.low - margin, region.high + margin}))
            offer(span->x, pick);
    }

    void try_edges(const Region& region, const Pick& pick) {
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            Region line = region;
            for (const int step : {1, 2}) {
                const int across = (axis + step) % 3;
                const Vec3& side = (edge & step) != 0 ? region.high : region.low;
                line.low[across] = line.high[across] = side[across];
            }
            try_region(line, pick, line_slack);
        }
    }

    [[nodiscard]] std::optional<Pick> nearest() const { return nearest_; }

private:
    [[nodiscard]] Vec3 at(double t) const { return ray_.origin + t * ray_.direction; }

    [[nodiscard]] static Pick obstacle_pick(std::size_t index) {
        return {.kind = Pick::Kind::obstacle, .index = index, .section = "obstacle"};
    }

    [[nodiscard]] double pixel_at(Vec3 point) const {
        const Lens& lens = context_.lens;
        return lens.pixel_length(context_.viewport) *
               std::max(0.0, lens.remoteness(lens.to_view(point)));
    }

    /// The stretch of the ray that is in a region, and in sight.
    [[nodiscard]] std::optional<Vec2> span_in(const Region& region) const {
        if (any(greaterThan(region.low, region.high))) return std::nullopt;
        std::optional<Vec2> span = span_within(region, ray_.origin, ray_.direction);
        if (span && context_.perspective()) span->x = std::max(span->x, 0.0);
        return span && span->x <= span->y ? span : std::nullopt;
    }

    /// Where the ray enters and leaves a ball as it is drawn.
    [[nodiscard]] std::optional<Vec2> chord_of(const geometry::Sphere& ball) const {
        const Lens& lens = context_.lens;
        const double remoteness = lens.remoteness(lens.to_view(ball.center));
        const double radius =
            std::max(ball.radius, dot_radius * lens.pixel_length(context_.viewport) * remoteness);
        const double along = dot(ball.center - ray_.origin, ray_.direction);
        const double room = radius * radius - squared(ball.center - at(along));
        if (!(room >= 0)) return std::nullopt;
        const Vec2 chord = along + Vec2{-1, 1} * std::sqrt(room);
        if (context_.perspective() && chord.x <= 0) return std::nullopt;
        return chord;
    }

    void offer(double t, Pick pick, double precedence = 0) {
        const Vec3 seen = context_.lens.to_view(at(t));
        const double depth = -seen.z - precedence * context_.lens.pixel_length(context_.viewport) *
                                           context_.lens.remoteness(seen);
        if (nearest_ && depth > least_) return;
        pick.point = at(t);
        nearest_ = pick;
        least_ = depth;
    }

    DrawContext context_;
    geometry::Ray ray_;
    std::optional<Pick> nearest_;
    double least_ = 0;
};

/// Tries the obstacles that hide what is behind them, or else those that are seen through.
void try_obstacles(const Snapshot& snapshot, const View& view, const DrawContext& context,
                   bool opaque, Picker& picker) {
    const auto counts = [&](double opacity) { return opacity > 0 && (opacity == 1) == opaque; };
    if (counts(view.obstacle_opacity)) {
        for (const Solid& solid : clipped_solids(snapshot, context)) picker.try_solid(solid);
    }
    for (std::size_t i = 0; i < snapshot.obstacles.size(); ++i) {
        const Obstacle& obstacle = snapshot.obstacles[i];
        if (!is_drawn_as_surface(obstacle) || is_gone(obstacle, snapshot.time) ||
            !counts(opacity_of(is_vessel(obstacle), view, context.box.dimensions)))
            continue;
        for (const PosedCopy& copy : copies_of({&obstacle, 1}, Space(snapshot)))
            picker.try_surface(copy.posed, i);
    }
}

void try_zones(const Snapshot& snapshot, const DrawContext& context, bool by_edges,
               Picker& picker) {
    for (const Zone& zone : zones_of(snapshot)) {
        const Pick pick{.kind = Pick::Kind::zone, .index = zone.index, .section = zone.section};
        const std::optional<Region> part = shown_part(zone.region, context);
        if (part && by_edges) picker.try_edges(*part, pick);
        if (part && !by_edges && zone.section != "sensor") picker.try_region(*part, pick);
    }
}

}  // namespace

std::optional<Pick> pick(const Snapshot& snapshot, const View& view, const Lens& lens,
                         Vec2 viewport, Vec2 pixel) {
    DrawContext context(snapshot, view);
    context.lens = lens;
    context.viewport = viewport;
    Picker picker(context, pixel);
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i)
        picker.try_sphere(snapshot.spheres[i], i);
    if (const std::optional<Piston> piston = piston_of(snapshot, view)) {
        for (const Region& part : {piston->rod, piston->grip})
            picker.try_region(part, {.kind = Pick::Kind::piston, .section = "box"}, line_slack);
    }
    try_obstacles(snapshot, view, context, true, picker);
    if (picker.nearest() && picker.nearest()->kind != Pick::Kind::obstacle) return picker.nearest();
    try_obstacles(snapshot, view, context, false, picker);
    try_zones(snapshot, context, true, picker);
    if (!picker.nearest()) try_zones(snapshot, context, false, picker);
    return picker.nearest();
}

}  // namespace carom
