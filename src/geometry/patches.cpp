#include "geometry/patches.hpp"

#include <numeric>
#include <span>

#include "geometry/facet_tree.hpp"

namespace carom::geometry {
namespace {

// Cosines. A part has no crease over 2°, and turns by at most 8° from its first facet.
constexpr double least_across_crease = 0.9994;
constexpr double least_across_part = 0.99;
/// In weld tolerances: a crack this narrow is no opening.
constexpr double widest_crack = 10;

constexpr std::uint32_t no_neighbour = ~0U;

/// One joint of one element. A triangle's joints are its three edges, and a segment's its two ends.
struct Incidence {
    std::uint64_t joint;
    std::uint32_t element;
    bool is_reversed;

    auto operator<=>(const Incidence&) const = default;
};

/// Triangles or segments, and where they meet.
struct Elements {
    std::vector<Facet> facets;
    std::vector<Vec3> directions;  // A triangle's normal or a segment's tangent; 0 for a sliver.
    std::vector<Incidence> incidences;  // Sorted.

    /// Calls `visit` with the incidences of each joint.
    template <class Visit>
    void visit_joints(Visit visit) const {
        for (std::size_t first = 0, end = 0; first < incidences.size(); first = end) {
            while (end < incidences.size() && incidences[end].joint == incidences[first].joint)
                ++end;
            visit(std::span(incidences).subspan(first, end - first));
        }
    }
};

Elements triangles_in(const TriangleMesh& mesh, double tolerance) {
    Elements triangles;
    triangles.facets.reserve(mesh.triangles.size());
    triangles.incidences.reserve(3 * mesh.triangles.size());
    for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
        const auto [a, b, c] = mesh.triangles[number];
        const Facet& facet =
            triangles.facets.emplace_back(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
        const bool is_sliver = 2 * facet.area() < tolerance * length(facet.longest_side());
        triangles.directions.push_back(is_sliver ? Vec3{0} : facet.normal);
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
            triangles.incidences.push_back(
                {std::uint64_t{std::min(from, to)} << 32U | std::max(from, to), number, to < from});
        }
    }
    std::ranges::sort(triangles.incidences);
    return triangles;
}

/// Of the edges that lack a second triangle, those that no other such edge runs along. The rest are
/// cracks, as where the corner of one triangle lies on the side of another.
Elements rims_among(std::span<const std::array<std::uint32_t, 2>> edges,
                    std::span<const Vec3> vertices, double tolerance) {
    Elements rims;
    if (edges.empty()) return rims;
    std::vector<Facet> all;
    for (const auto& [from, to] : edges)
        all.emplace_back(vertices[from], vertices[to], vertices[to]);
    const FacetTree tree(all, std::array{0U, static_cast<std::uint32_t>(all.size())});
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Vec3 along = all[i].corners[1] - all[i].corners[0];
        const Vec3 middle = all[i].corners[0] + along / 2.0;
        const double width = std::min(widest_crack * tolerance, length(along) / 4);
        double reach = width * width;
        int found = 0;
        tree.search_around(middle, whole, reach, [&](const Facet& edge) {
            if (squared(edge.offset_to(middle)) < reach && ++found == 2) reach = 0;
        });
        if (found == 2) continue;
        for (const std::uint32_t end : edges[i])
            rims.incidences.push_back({end, static_cast<std::uint32_t>(rims.facets.size()), false});
        rims.facets.push_back(all[i]);
        rims.directions.push_back(normalize(along));
    }
    std::ranges::sort(rims.incidences);
    return rims;
}

/// By element, up to three others that go on from it without a crease.
std::vector<std::array<std::uint32_t, 3>> smooth_neighbours(const Elements& elements) {
    std::vector<std::array<std::uint32_t, 3>> neighbours(
        elements.facets.size(), {no_neighbour, no_neighbour, no_neighbour});
    elements.visit_joints([&](std::span<const Incidence> joint) {
        for (std::size_t i = 0; i < joint.size(); ++i) {
            const std::uint32_t own = joint[i].element;
            // Each looks a few further round the joint, so all that are alike form a ring.
            for (std::size_t step = 1; step < std::min<std::size_t>(joint.size(), 8); ++step) {
                const std::uint32_t other = joint[(i + step) % joint.size()].element;
                const Vec3 direction = elements.directions[other];
                if (direction != Vec3{0} &&
                    std::abs(dot(elements.directions[own], direction)) < least_across_crease)
                    continue;
                *std::ranges::find(neighbours[own], no_neighbour) = other;
                break;
            }
        }
    });
    return neighbours;
}

/// Grows parts breadth first, and appends them from the smallest up.
void add_parts(const Elements& elements, Patches& patches) {
    struct Part {
        double area;
        std::size_t first;  // In `members`.
        std::size_t end;
    };
    const auto neighbours = smooth_neighbours(elements);
    std::vector<bool> taken(elements.facets.size());
    std::vector<std::uint32_t> members;
    std::vector<Part> parts;
    // A sliver has no direction to go by, and joins whichever part reaches it first.
    for (const bool from_slivers : {false, true}) {
        for (std::uint32_t seed = 0; seed < taken.size(); ++seed) {
            const Vec3 direction = elements.directions[seed];
            if (taken[seed] || (direction == Vec3{0}) != from_slivers) continue;
            Part part{0, members.size(), members.size()};
            members.push_back(seed);
            taken[seed] = true;
            for (; part.end < members.size(); ++part.end) {
                part.area += elements.facets[members[part.end]].area();
                for (const std::uint32_t next : neighbours[members[part.end]]) {
                    if (next == no_neighbour || taken[next]) continue;
                    const Vec3 turned = elements.directions[next];
                    if (turned != Vec3{0} && std::abs(dot(turned, direction)) < least_across_part)
                        continue;
                    members.push_back(next);
                    taken[next] = true;
                }
            }
            parts.push_back(part);
        }
    }
    std::ranges::stable_sort(parts, {}, &Part::area);
    for (const Part& part : parts) {
        for (std::size_t i = part.first; i < part.end; ++i)
            patches.facets.push_back(elements.facets[members[i]]);
        patches.parts.push_back(static_cast<std::uint32_t>(patches.facets.size()));
    }
}

}  // namespace

Patches patches_of(const TriangleMesh& mesh, double tolerance) {
    Patches patches{.parts = {0}, .is_oriented = true};
    const Elements triangles = triangles_in(mesh, tolerance);
    std::vector<std::array<std::uint32_t, 2>> unpaired;
    triangles.visit_joints([&](std::span<const Incidence> edge) {
        const std::uint64_t ends = edge.front().joint;
        if (edge.size() % 2 == 1) {
            unpaired.push_back(
                {static_cast<std::uint32_t>(ends >> 32U), static_cast<std::uint32_t>(ends)});
        }
        if (2 * std::ranges::count(edge, true, &Incidence::is_reversed) != std::ssize(edge))
            patches.is_oriented = false;
    });
    const Elements rims = rims_among(unpaired, mesh.vertices, tolerance);
    patches.is_closed = rims.facets.empty();
    patches.facets.reserve(rims.facets.size() + triangles.facets.size());
    add_parts(rims, patches);
    add_parts(triangles, patches);
    return patches;
}

}  // namespace carom::geometry
