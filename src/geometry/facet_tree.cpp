#include "geometry/facet_tree.hpp"

#include <numeric>
#include <optional>
#include <tuple>

namespace carom::geometry {
namespace {

constexpr std::size_t facets_in_leaf = 2;
/// So many facets decide how a box is turned.
constexpr std::size_t sampled_facets = 32;

/// A direction of unit length across another.
Vec3 across(Vec3 direction) {
    return normalize(cross(direction, std::abs(direction.x) < 0.6 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

/// Along the facets' long sides, across those, and along their mean normal.
Mat3 axes_for(std::span<const Facet> facets) {
    Vec3 normal{0};
    Vec3 along{0};
    for (std::size_t i = 0; i < facets.size(); i += facets.size() / sampled_facets + 1) {
        const Vec3 side = facets[i].longest_side();
        normal += dot(normal, facets[i].normal) < 0 ? -facets[i].normal : facets[i].normal;
        along += dot(along, side) < 0 ? -side : side;
    }
    along = length(along) > 0 ? normalize(along) : Vec3{1, 0, 0};
    normal = normal == Vec3{0} ? across(along) : normalize(normal);
    const Vec3 sideways = cross(normal, along);
    const Vec3 second = squared(sideways) > 1e-6 ? normalize(sideways) : across(normal);
    return {cross(second, normal), second, normal};
}

FacetTree::Node empty_node(const Mat3& axes) {
    return {axes, Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};
}

void take_in(FacetTree::Node& node, Vec3 point) {
    const Vec3 local = point * node.axes;
    const double rounding = 0x1p-46 * largest_part(point);
    node.low = min(node.low, local - rounding);
    node.high = max(node.high, local + rounding);
}

/// Puts the lower half first, along the axis where `place` varies most. It leaves the same
/// order with every standard library.
template <class Item, class Place>
void halve(std::span<Item> items, Place place) {
    Region spread{Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};
    for (std::size_t i = 0; i < items.size(); i += items.size() / sampled_facets + 1)
        spread = spanning(spread, {place(items[i]), place(items[i])});
    const Vec3 sides = spread.high - spread.low;
    const int axis = sides.x >= std::max(sides.y, sides.z) ? 0 : sides.y >= sides.z ? 1 : 2;

    std::vector<std::pair<double, std::size_t>> keys(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) keys[i] = {place(items[i])[axis], i};
    std::ranges::nth_element(keys, keys.begin() + std::ssize(keys) / 2);
    std::vector<bool> is_low(items.size());
    for (std::size_t i = 0; i < items.size() / 2; ++i) is_low[keys[i].second] = true;
    for (std::size_t low = 0, high = items.size() / 2; low < items.size() / 2; ++low) {
        if (is_low[low]) continue;
        while (!is_low[high]) ++high;
        std::swap(items[low], items[high++]);
    }
}

bool passes_through(const Ray& line, const FacetTree::Node& node) {
    const Vec3 origin = line.origin * node.axes;
    const Vec3 direction = line.direction * node.axes;
    const double rounding = 0x1p-40 * largest_part(origin);
    double enters = -HUGE_VAL;
    double leaves = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = node.low[axis] - origin[axis] - rounding;
        const double high = node.high[axis] - origin[axis] + rounding;
        if (direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enters = std::max(enters, (direction[axis] > 0 ? low : high) / direction[axis]);
        leaves = std::min(leaves, (direction[axis] > 0 ? high : low) / direction[axis]);
    }
    return enters <= leaves;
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

FacetTree::FacetTree(std::vector<Facet> facets, std::span<const std::uint32_t> parts)
    : facets_(std::move(facets)), part_count_(static_cast<std::uint32_t>(parts.size() - 1)) {
    nodes_.resize(part_count_);
    for (std::uint32_t part = 0; part < part_count_; ++part)
        build_part(part, std::span(facets_).subspan(parts[part], parts[part + 1] - parts[part]));
    std::vector<std::uint32_t> numbers(part_count_);
    std::iota(numbers.begin(), numbers.end(), 0);
    root_ = build_top(numbers);
}

void FacetTree::build_part(std::uint32_t number, std::span<Facet> facets) {
    Node node = empty_node(axes_for(facets));
    for (const Facet& facet : facets) {
        for (const Vec3& corner : facet.corners) take_in(node, corner);
    }
    if (facets.size() <= facets_in_leaf) {
        node.first = static_cast<std::uint32_t>(facets.data() - facets_.data());
        node.second = Node::leaf + static_cast<std::uint32_t>(facets.size());
    } else {
        halve(facets, [&](const Facet& facet) { return facet.center() * node.axes; });
        node.first = static_cast<std::uint32_t>(nodes_.size());
        node.second = node.first + 1;
        nodes_.resize(nodes_.size() + 2);
        build_part(node.first, facets.first(facets.size() / 2));
        build_part(node.second, facets.subspan(facets.size() / 2));
    }
    nodes_[number] = node;
}

std::uint32_t FacetTree::build_top(std::span<std::uint32_t> parts) {
    if (parts.size() == 1) return parts.front();
    halve(parts, [&](std::uint32_t part) {
        return nodes_[part].axes * (nodes_[part].low + nodes_[part].high);
    });
    Node node = empty_node(Mat3{1});
    node.first = build_top(parts.first(parts.size() / 2));
    node.second = build_top(parts.subspan(parts.size() / 2));
    for (const Node& child : {nodes_[node.first], nodes_[node.second]}) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::bvec3 is_high(corner & 1, corner & 2, corner & 4);
            take_in(node, child.axes * mix(child.low, child.high, is_high));
        }
    }
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

Clearance FacetTree::nearest(Vec3 point, std::uint32_t part, double reach) const {
    double least = reach * reach;
    const Facet* found = nullptr;
    Vec3 shortest{0};
    search(
        part, least, [&](const Node& node, double) { return squared(node.offset_to(point)); },
        [&](const Facet& facet) {
            const Vec3 offset = facet.offset_to(point);
            if (squared(offset) < least)
                std::tie(least, found, shortest) = std::tuple(squared(offset), &facet, offset);
        });
    return found ? found->clearance_at(shortest) : Clearance{reach, {0, 1, 0}};
}

void FacetTree::parts_near(Vec3 point, double reach, std::vector<std::uint32_t>& parts) const {
    std::array<std::uint32_t, greatest_depth> stack;
    stack[0] = root_;
    for (std::size_t waiting = 1; waiting > 0;) {
        const std::uint32_t number = stack[--waiting];
        const Node& node = nodes_[number];
        if (squared(node.offset_to(point)) >= reach * reach) continue;
        if (number >= part_count_) {
            stack[waiting++] = node.first;
            stack[waiting++] = node.second;
        } else if (nearest(point, number, reach).distance < reach) {
            parts.push_back(number);
        }
    }
}

void FacetTree::find_crossings(const Ray& line, std::vector<Hit>& hits) const {
    search(
        whole, 1, [&](const Node& node, double) { return passes_through(line, node) ? 0.0 : 1.0; },
        [&](const Facet& facet) {
            if (const auto hit = crossing_of(line, facet)) hits.push_back(*hit);
        });
}

}  // namespace carom::geometry
