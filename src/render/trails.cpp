#include "render/trails.hpp"

#include <glm/matrix.hpp>

namespace carom {
namespace {

/// Points in all trails together, in any one of them, and in the selected sphere's.
constexpr std::size_t all_points = 12000;
constexpr std::size_t most_points = 400;
constexpr std::size_t selected_points = 4000;

/// From 0 to 1. The golden ratio spreads any run of ids evenly, so the spheres of low rank are an
/// even choice that stays the same while others come and go.
double rank_of(std::int64_t id) {
    return static_cast<double>(static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15U) * 0x1p-64;
}

/// The box's own coordinates, which run from 0 to 1 along its edges.
class BoxCoordinates {
public:
    explicit BoxCoordinates(const DrawContext& context)
        : corner_(context.corner), edges_(context.edges), periodic_(context.box.periodic) {
        if (context.box.dimensions == 2) edges_[2] = {0, 0, context.unit()};
        inverse_ = inverse(edges_ / context.unit()) / context.unit();
    }

    /// The shortest of a step's periodic images.
    [[nodiscard]] Vec3 shortest(Vec3 step) const {
        return step - edges_ * (round(inverse_ * step) * Vec3(periodic_));
    }

    /// Where a step from inside first leaves by a periodic side, or else where it ends.
    [[nodiscard]] Vec3 exit(Vec3 start, Vec3 step) const {
        const Vec3 from = inverse_ * (start - corner_);
        const Vec3 along = inverse_ * step;
        double share = 1;
        for (int axis = 0; axis < 3; ++axis) {
            if (periodic_[axis] && along[axis] != 0)
                share = std::min(share, ((along[axis] > 0 ? 1 : 0) - from[axis]) / along[axis]);
        }
        return start + std::max(share, 0.0) * step;
    }

private:
    Vec3 corner_;
    Mat3 edges_;
    Mat3 inverse_{1};
    glm::bvec3 periodic_;
};

}  // namespace

void Trails::append(std::deque<Point>& points, Point next, Vec3 gravity,
                    const DrawContext& context) {
    while (!points.empty() && points.back().time >= next.time) points.pop_back();
    if (points.empty()) return points.push_back(next);
    const Point last = points.back();
    const double lapse = next.time - last.time;
    const Vec3 step = BoxCoordinates(context).shortest(next.position - last.position);
    if (step == Vec3{0}) {
        // The trail of a sphere at rest runs out.
        points.back() = {next.time, next.position, next.velocity, last.joined};
        if (points.size() > 1) points.pop_front();
        return;
    }

    // If one impact explains the step, its corner is put back.
    const Vec3 kick = next.velocity - last.velocity - gravity * lapse;
    const Vec3 detour = step - (last.velocity + gravity * lapse / 2.0) * lapse;
    const double since = squared(kick) > 0 ? dot(detour, kick) / squared(kick) : 0;
    const double error = length(detour - kick * since);
    const bool explained = error < 0.01 * length(step);
    if (explained && since > 0 && since < lapse && length(detour) > 1e-6 * length(step)) {
        const double until = lapse - since;
        const Vec3 corner = last.position + (last.velocity + gravity * until / 2.0) * until;
        if (step == next.position - last.position)
            points.push_back({last.time + until, corner, next.velocity - gravity * since, true});
    } else if (points.size() > 1 && last.joined &&
               distance(points[points.size() - 2].position, next.position) <
                   0.002 * context.unit()) {
        points.pop_back();  // Slow motion must not shorten the trail.
    }
    // A long leap, as along the timeline, is no path.
    next.joined = (explained && gravity == Vec3{0}) || length(step) < 0.2 * context.unit();
    points.push_back(next);
}

void Trails::extend(const Snapshot& snapshot, std::optional<std::size_t> selected,
                    const DrawContext& context) {
    std::map<std::int64_t, Trail> kept;
    const auto follow = [&](std::size_t place, std::size_t most) {
        const Particle& sphere = snapshot.spheres[place];
        const auto [entry, is_new] = kept.try_emplace(sphere.id);
        if (!is_new) return;
        Trail& trail = entry->second;
        if (const auto old = trails_.find(sphere.id); old != trails_.end())
            std::swap(trail, old->second);
        trail.place = place;
        append(trail.points, {snapshot.time, sphere.position, sphere.velocity, false},
               snapshot.physics.gravity, context);
        while (trail.points.size() > most) trail.points.pop_front();
    };
    if (selected) follow(*selected, selected_points);
    const std::size_t count = std::min(snapshot.spheres.size(), most_trails);
    const double share = static_cast<double>(count) / static_cast<double>(snapshot.spheres.size());
    for (std::size_t i = 0; i < snapshot.spheres.size() && kept.size() <= most_trails; ++i) {
        if (rank_of(snapshot.spheres[i].id) <= share)
            follow(i, std::min(most_points, all_points / count));
    }
    trails_ = std::move(kept);
    selected_ = selected ? std::optional(snapshot.spheres[*selected].id) : std::nullopt;
}

void Trails::add_to(LineList& lines, const Coloring& coloring, const DrawContext& context) const {
    const BoxCoordinates cell(context);
    const float width = selected_ || trails_.size() < 20 ? 1.6F : 1.1F;
    for (const auto& [id, trail] : trails_) {
        if (selected_ && id != *selected_) continue;
        Rgba color = coloring.color_of(trail.place);
        for (std::size_t i = 1; i < trail.points.size(); ++i) {
            if (!trail.points[i].joined) continue;
            color.a = static_cast<std::uint8_t>(
                255 *
                std::sqrt(static_cast<double>(i) / static_cast<double>(trail.points.size() - 1)));
            const Vec3 from = trail.points[i - 1].position;
            const Vec3 to = trail.points[i].position;
            const Vec3 step = cell.shortest(to - from);
            if (step == to - from) {
                add_line(lines, context, from, to, color, width);
                continue;
            }
            add_line(lines, context, from, cell.exit(from, step), color, width);
            add_line(lines, context, cell.exit(to, -step), to, color, width);
        }
    }
}

}  // namespace carom
