#include "physics/boundaries/approach.hpp"

#include "base/hot.hpp"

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
    /// Nothing further from its start than this can touch it by that time.
    [[nodiscard]] double reach(double time) const {
        const double gained = acceleration == Vec3{0} ? 0 : length(acceleration) * time / 2;
        return sphere.radius + 2 * slack() + (length(velocity) + gained) * time;
    }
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
        if (first == last) break;
    }
    const Floats distances = square_roots(squares);
    // Too short rather than too long, by more than a float's rounding.
    const Floats gaps = distances * (1 - 0x1p-20F) -
                        static_cast<float>(std::min(path.sphere.radius / node.unit, 1e15));
    const Floats ways = gaps > 0 ? gaps * distances / (closing + 1e-5F * distances) : Floats{};
    const double pace = std::min(node.unit / speed, std::numeric_limits<double>::max());
    return {time + ways[0] * pace, time + ways[1] * pace, time + ways[2] * pace,
            time + ways[3] * pace};
}

Approach approach_facet(const Facet& facet, const Parabola& path, double radius, double limit) {
    return approach_convex([&](Vec3 point) { return facet.clearance_at(facet.offset_to(point)); },
                           {path.sphere.center, radius}, path.velocity, path.acceleration, limit);
}

/// A sphere's first touch with any facet.
struct Strike {
    Approach approach;
    const Facet* facet = nullptr;
};

/// `is_in_touch(facet)` can end the search, before each facet that the sphere may reach.
template <class IsInTouch>
[[gnu::flatten]] Strike first_strike(const FacetTree& tree, std::uint32_t part, std::uint32_t from,
                                     const Parabola& path, double limit, IsInTouch is_in_touch) {
    Strike first{{limit}};
    double& wait = first.approach.wait;
    tree.search(
        part, wait,
        [&](const FacetTree::Node& node, double time) {
            return earliest_at(node, path, time, wait);
        },
        [&](const Facet& facet) {
            if (is_in_touch(facet)) {
                wait = 0;
            } else if (const Approach next = approach_facet(facet, path, path.sphere.radius, wait);
                       next.wait < wait) {
                first = {next, &facet};
            }
        },
        from);
    return first;
}

/// For a sphere that may be in touch already.
CAROM_HOT Approach approach_from_near(const FacetTree& tree, std::uint32_t part,
                                      const geometry::Hint& hint, const Parabola& path,
                                      double limit) {
    const double full = path.sphere.radius;
    const double slack = path.slack();
    const FacetTree::Nearest nearest =
        tree.nearest(path.sphere.center, part, path.reach(limit), hint);
    if (nearest.facet == geometry::Hint::none) return {};
    const geometry::Clearance now = tree.clearance_of(nearest);
    if (const double closing = closing_speed(path.velocity, now.normal);
        now.distance <= full && closing > 0)
        return {0, closing};

    // A sphere that is pressed into a face would hit the edges that are buried in it. So the search
    // is for one that is just clear of all.
    const double radius = std::min(full, now.distance - slack);
    const Parabola clear{{path.sphere.center, radius}, path.velocity, path.acceleration};
    const auto [first, struck] = first_strike(tree, part, tree.node_over(nearest.facet), clear,
                                              limit, [](const Facet&) { return false; });
    if (!struck) return {};
    if (radius == full) return first;

    // If it is clear by then, its full size counts, or each bounce would take it a little deeper.
    const Approach sooner = approach_facet(*struck, path, full, first.wait);
    if (sooner.wait >= first.wait || sooner.wait * sooner.closing <= slack) return first;
    const geometry::Clearance then = tree.clearance_of(
        tree.nearest(path.position_at(sooner.wait), part, 2 * full, hint), 2 * full);
    const bool is_nearest = then.distance >= full - slack &&
                            -dot(path.velocity_at(sooner.wait), then.normal) > sooner.closing / 2;
    return is_nearest ? sooner : first;
}

Approach approach_facets(const geometry::MeshIndex& mesh, std::uint32_t part,
                         const geometry::Hint& hint, const Parabola& path, double limit) {
    const FacetTree& tree = mesh.tree;
    // A part is asked only about spheres that are near it.
    if (part != geometry::whole) return approach_from_near(tree, part, hint, path, limit);
    if (mesh.grid.least_distance(path.sphere.center) > path.reach(limit)) return {};
    // Most others are clear of the mesh, and one search tells that too.
    const double reach = path.reach(0);
    bool is_in_touch = false;
    const Strike first =
        first_strike(tree, part, geometry::Hint::none, path, limit, [&](const Facet& facet) {
            return is_in_touch |= squared(facet.offset_to(path.sphere.center)) < reach * reach;
        });
    if (is_in_touch) return approach_from_near(tree, part, hint, path, limit);
    return first.facet ? first.approach : Approach{};
}

}  // namespace

Approach approach(const geometry::Form& form, std::uint32_t part, const geometry::Sphere& sphere,
                  Vec3 velocity, Vec3 acceleration, double limit, const geometry::Hint& hint) {
    if (is_convex(form)) {
        return approach_convex([&](Vec3 point) { return clearance(form, point); }, sphere, velocity,
                               acceleration, limit);
    }
    if (const auto* mesh = std::get_if<geometry::Mesh>(&form)) {
        const double scale = mesh->scale;
        const auto [wait, closing] =
            approach_facets(*mesh->index, part, hint,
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
