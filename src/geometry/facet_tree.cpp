#include "geometry/facet_tree.hpp"

#include <optional>

namespace carom::geometry {
namespace {

/// 0 for the boxes that a line passes through, and 1 for the others.
FacetTree::Bounds misses(const Ray& line, const FacetTree::Node& node) {
    // From where it is nearest, a float has the digits for it.
    const Vec3 way = normalize(line.direction);
    const Vec3 offset = line.origin - node.origin;
    const Floats origin = node.local(offset - way * dot(offset, way));
    const Floats direction = node.local(way * node.unit);
    const float error =
        1e-5F + 0x1p-20F * (std::abs(origin[0]) + std::abs(origin[1]) + std::abs(origin[2]));
    Floats enters = Floats{} - HUGE_VALF;
    Floats leaves = Floats{} + HUGE_VALF;
    for (int axis = 0; axis < 3; ++axis) {
        const float inverse = 1 / (std::abs(direction[axis]) < 1e-12F ? 1e-12F : direction[axis]);
        const Floats low = (node.low[axis] - origin[axis] - error) * inverse;
        const Floats high = (node.high[axis] - origin[axis] + error) * inverse;
        enters = greater(enters, lesser(low, high));
        leaves = lesser(leaves, greater(low, high));
    }
    FacetTree::Bounds bounds{};
    for (int lane = 0; lane < 4; ++lane) bounds[lane] = enters[lane] <= leaves[lane] ? 0 : 1;
    return bounds;
}

/// Two facets that share a side get exactly opposite volumes for it, so no line slips between them.
std::optional<Hit> crossing_of(const Ray& line, const Facet& facet) {
    const double climb = dot(facet.normal, line.direction);
    if (climb == 0) return std::nullopt;
    Vec3 from = facet.corners[2] - line.origin;
    for (const Vec3& corner : facet.corners) {
        const Vec3 to = corner - line.origin;
        if (dot(cross(from, to), line.direction) * climb < 0) return std::nullopt;
        from = to;
    }
    return Hit{dot(facet.normal, from) / climb, facet.normal};
}

}  // namespace

void FacetTree::parts_near(Vec3 point, double reach, std::vector<std::uint32_t>& parts) const {
    std::array<Child, most_waiting> stack;
    stack[0] = root_;
    for (std::size_t waiting = 1; waiting > 0;) {
        const Child next = stack[--waiting];
        if (next.kind == Child::node) {
            const Bounds bounds = nodes_[next.index].squared_distances(point);
            for (std::size_t lane = 0; lane < 4; ++lane) {
                if (bounds[lane] < reach * reach)
                    stack[waiting++] = nodes_[next.index].children[lane];
            }
        } else if (next.kind == Child::part) {
            // Any facet in reach ends the search.
            double least = reach * reach;
            search_around(point, next.index, least, [&](const Facet& facet) {
                if (squared(facet.offset_to(point)) < least) least = 0;
            });
            if (least == 0 && reach > 0) parts.push_back(next.index);
        }
    }
}

void FacetTree::find_crossings(const Ray& line, std::vector<Hit>& hits) const {
    if (line.direction == Vec3{0}) return;
    search(
        whole, 1, [&](const Node& node, double) { return misses(line, node); },
        [&](const Facet& facet) {
            if (const auto hit = crossing_of(line, facet)) hits.push_back(*hit);
        });
}

}  // namespace carom::geometry
