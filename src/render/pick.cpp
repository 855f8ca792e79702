#include "render/pick.hpp"

#include "render/clipped_solids.hpp"

namespace carom {
namespace {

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
        const Pick pick{Pick::Kind::obstacle, solid.obstacle};
        const double precedence = precedence_of(solid);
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

    [[nodiscard]] std::optional<Pick> nearest() const { return nearest_; }

private:
    [[nodiscard]] Vec3 at(double t) const { return ray_.origin + t * ray_.direction; }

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

}  // namespace

std::optional<Pick> pick(const Snapshot& snapshot, const View& view, const Lens& lens,
                         Vec2 viewport, Vec2 pixel) {
    DrawContext context(snapshot, view);
    context.lens = lens;
    context.viewport = viewport;
    Picker picker(context, pixel);
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i)
        picker.try_sphere(snapshot.spheres[i], i);
    if (view.obstacle_opacity == 1 || (view.obstacle_opacity > 0 && !picker.nearest())) {
        for (const Solid& solid : clipped_solids(snapshot, context)) picker.try_solid(solid);
    }
    return picker.nearest();
}

}  // namespace carom
