#include "physics/boundaries/approach.hpp"

namespace carom {
namespace {

using geometry::Facet;
using geometry::FacetTree;

/// A sphere in free flight.
struct Parabola {
    geometry::Sphere sphere;
    Vec3 velocity;
    Vec3 acceleration;

    [[nodiscard]] Vec3 position_at(double time) const {
        return sphere.center + time * (velocity + acceleration * (time / 2));
    }
    [[nodiscard]] Vec3 velocity_at(double time) const { return velocity + acceleration * time; }
    /// A depth that no result shows, and yet is well above rounding.
    [[nodiscard]] double slack() const {
        return 1e-12 * sphere.radius + 0x1p-47 * largest_part(sphere.center);
    }
};

/// Inside a round shell, the wall curves toward a sphere that flies across the radius. That counts
/// as a pull toward the tangent plane. `round` is 1 along the axes in which the shell is round.
Approach approach_shell(const geometry::Form& form, std::uint32_t part, Vec3 round,
                        const Parabola& path, double limit) {
    const double bending = length(path.acceleration * round);
    // One that starts in the wall meets it again at that depth, so hops take it no deeper.
    const double depth =
        std::max(0.0, path.sphere.radius - clearance(form, path.sphere.center, part).distance);
    const double head_start = std::max(1e-10 * path.sphere.radius - depth, path.slack());
    double time = 0;
    for (int tries = 0;; ++tries) {
        const Vec3 position = path.position_at(time);
        const Vec3 moving = path.velocity_at(time);
        const auto [distance, normal] = clearance(form, position, part);
        const double gap = distance - path.sphere.radius + depth;
        const double closing = closing_speed(moving, normal);
        const double pull = -dot(path.acceleration, normal);
        // A sphere that starts along the wall must get under way, or it would never meet it.
        const bool glides = closing <= 0 && -closing <= 1e-7 * largest_part(moving);
        const double room = std::max(gap, glides && gap < path.slack() ? head_start : 0);
        double wait = time_to_plane(room, closing, pull);

        const double radius = length(position * round);
        const Vec3 outward = radius > 0 ? position * round / radius : Vec3{0};
        if (const double facing = radius > 0 ? -dot(normal, outward) : 1; facing > 0) {
            const double gained = bending > 0 ? bending * (limit - time) / 2 : 0;
            const double outgoing = dot(moving, outward);
            const double across = length(moving * round - outward * outgoing) + gained;
            // The first bound holds anywhere. The second is closer, until halfway to the axis.
            wait = time_to_plane(closing > 0 ? room : std::max(room, path.slack()),
                                 closing + 2 * facing * (length(moving * round) + gained), pull);
            if (radius > 0) {
                const double curved =
                    time_to_plane(room, closing, pull + 2 * facing * across * across / radius);
                const double halfway =
                    gained > outgoing ? radius / (2 * (gained - outgoing)) : never;
                wait = std::max(wait, std::min(curved, halfway));
            }
        }
        const bool is_last = tries == 4 * most_approach_rounds;
        if (closing > 0 &&
            (is_touching(gap, position, path.sphere.radius) || time + wait == time || is_last))
            return {time, closing};
        time += wait;
        if (is_last || !(time < limit)) return {};
    }
}

/// For each box of a node, a time before which the sphere cannot reach it, if it cannot before
/// `time`: that to the box's nearest tangent plane.
FacetTree::Bounds earliest_at(const FacetTree::Node& node, const Parabola& path, double time,
                              double limit) {
    const auto [x, y, z] = node.offsets_to(node.local(path.position_at(time) - node.origin));
    const Floats squares = x * x + y * y + z * z;
    // The mean velocity until any later moment lies between these two.
    const Vec3 first = path.velocity_at(time);
    const Vec3 last = path.acceleration == Vec3{0} ? first : path.velocity_at((time + limit) / 2);
    const double speed = std::max(largest_part(first), largest_part(last));
    Floats closing{};
    for (const Vec3& velocity : {first, last}) {
        const Floats way = node.local(velocity * (speed > 0 ? node.unit / speed : 0));
        closing = greater(closing, -(x * way[0] + y * way[1] + z * way[2]));
    }
    FacetTree::Bounds times{};
    for (int lane = 0; lane < 4; ++lane) {
        const double distance = std::sqrt(squares[lane]);
        const double gap = distance * node.unit - path.sphere.radius;
        times[lane] =
            gap > 0 ? time + gap * distance / ((closing[lane] + 1e-5 * distance) * speed) : time;
    }
    return times;
}

Approach approach_facet(const Facet& facet, const Parabola& path, double radius, double limit) {
    return approach_convex([&](Vec3 point) { return facet.clearance_at(facet.offset_to(point)); },
                           {path.sphere.center, radius}, path.velocity, path.acceleration, limit);
}

Approach approach_facets(const FacetTree& tree, std::uint32_t part, const Parabola& path,
                         double limit) {
    const double full = path.sphere.radius;
    const double slack = path.slack();
    const geometry::Clearance now = tree.nearest(path.sphere.center, part, full + 2 * slack);
    if (const double closing = closing_speed(path.velocity, now.normal);
        now.distance <= full && closing > 0)
        return {0, closing};

    // A sphere that is pressed into a face would hit the edges that are buried in it. So the search
    // is for one that is just clear of all.
    const double radius = std::min(full, now.distance - slack);
    const Parabola clear{{path.sphere.center, radius}, path.velocity, path.acceleration};
    Approach first{limit};
    const Facet* struck = nullptr;
    tree.search(
        part, first.wait,
        [&](const FacetTree::Node& node, double time) {
            return earliest_at(node, clear, time, first.wait);
        },
        [&](const Facet& facet) {
            const Approach next = approach_facet(facet, path, radius, first.wait);
            if (next.wait >= first.wait) return;
            first = next;
            struck = &facet;
        });
    if (!struck) return {};
    if (radius == full) return first;

    // If it is clear by then, its full size counts, or each bounce would take it a little deeper.
    const Approach sooner = approach_facet(*struck, path, full, first.wait);
    if (sooner.wait >= first.wait || sooner.wait * sooner.closing <= slack) return first;
    const geometry::Clearance then = tree.nearest(path.position_at(sooner.wait), part, 2 * full);
    const bool is_nearest = then.distance >= full - slack &&
                            -dot(path.velocity_at(sooner.wait), then.normal) > sooner.closing / 2;
    return is_nearest ? sooner : first;
}

}  // namespace

Approach approach(const geometry::Form& form, std::uint32_t part, const geometry::Sphere& sphere,
                  Vec3 velocity, Vec3 acceleration, double limit) {
    if (is_convex(form)) {
        return approach_convex([&](Vec3 point) { return clearance(form, point); }, sphere, velocity,
                               acceleration, limit);
    }
    if (const auto* mesh = std::get_if<geometry::Mesh>(&form)) {
        const double scale = mesh->scale;
        const auto [wait, closing] =
            approach_facets(mesh->index->tree, part,
                            {{sphere.center / scale, sphere.radius / scale},
                             velocity / scale,
                             acceleration / scale},
                            limit);
        return {wait, closing * scale};
    }
    const Vec3 round{1, std::holds_alternative<geometry::Tube>(form) ? 0 : 1, 1};
    return approach_shell(form, part, round, {sphere, velocity, acceleration}, limit);
}

}  // namespace carom
