#include "render/clipped_solids.hpp"

#include "carom/error.hpp"
#include "model/fixtures.hpp"

namespace carom {
namespace {

using geometry::Hull;

/// What a cut leaves of a hull, if it is not flat.
std::optional<Hull> trimmed(std::optional<Hull> hull, const Cut& cut, double tolerance) try {
    const auto is_beyond = [&](Vec3 corner) { return cut.beyond(corner) > tolerance; };
    if (!hull || std::ranges::none_of(hull->corners(), is_beyond)) return hull;
    std::vector<Vec3> points;
    std::ranges::remove_copy_if(hull->corners(), std::back_inserter(points), is_beyond);
    for (const Hull::Edge& edge : hull->edges()) {
        Vec3 kept = hull->corners()[edge.corners[0]];
        Vec3 hidden = hull->corners()[edge.corners[1]];
        if (is_beyond(kept)) std::swap(kept, hidden);
        if (cut.beyond(kept) < -tolerance && is_beyond(hidden))
            points.push_back(cut.crossing(kept, hidden));
    }
    if (points.size() < 4) return std::nullopt;
    return Hull(points);
} catch (const Error&) {
    return std::nullopt;
}

std::optional<Hull> shown_part(const Hull& whole, const DrawContext& context) {
    const double tolerance = 1e-6 * context.unit();
    std::optional<Hull> inside = whole;
    for (int axis = 0; axis < context.box.dimensions; ++axis) {
        const Vec3 along = Mat3{1}[axis];
        inside = trimmed(std::move(inside), {-along, context.box.low}, tolerance);
        inside = trimmed(std::move(inside), {along, context.box.high()}, tolerance);
    }
    return trimmed(inside.value_or(whole), context.cut, tolerance);
}

}  // namespace

std::vector<Solid> clipped_solids(const Snapshot& snapshot, const DrawContext& context) {
    std::vector<Solid> solids;
    for (Solid& solid : solids_of(snapshot.obstacles, Space(snapshot))) {
        const Obstacle& obstacle = snapshot.obstacles[solid.obstacle];
        if (is_drawn_as_surface(obstacle) || is_gone(obstacle, snapshot.time)) continue;
        if (const auto* hull = std::get_if<Hull>(&solid.shape)) {
            auto part = shown_part(*hull, context);
            if (part) solids.push_back({std::move(*part), solid.obstacle});
        } else {
            solids.push_back(std::move(solid));
        }
    }
    return solids;
}

}  // namespace carom
