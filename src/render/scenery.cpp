#include "render/scenery.hpp"

#include "carom/error.hpp"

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

std::optional<Hull> shown_part(const Hull& whole, const Stage& stage) {
    const double tolerance = 1e-6 * stage.unit();
    std::optional<Hull> inside = whole;
    for (int axis = 0; axis < stage.box.dimensions; ++axis) {
        const Vec3 along = Mat3{1}[axis];
        inside = trimmed(std::move(inside), {-along, stage.box.low}, tolerance);
        inside = trimmed(std::move(inside), {along, stage.box.high()}, tolerance);
    }
    return trimmed(inside.value_or(whole), stage.cut, tolerance);
}

}  // namespace

std::vector<Solid> scenery_of(const Snapshot& snapshot, const Stage& stage) {
    std::vector<Solid> scenery;
    for (Solid& solid : solids_of(snapshot.obstacles, Space(snapshot))) {
        if (const auto* hull = std::get_if<Hull>(&solid.shape)) {
            auto part = shown_part(*hull, stage);
            if (part) scenery.push_back({std::move(*part), solid.obstacle});
        } else {
            scenery.push_back(std::move(solid));
        }
    }
    return scenery;
}

}  // namespace carom
