#include "geometry/facet_tree.hpp"

#include <glm/ext/matrix_float3x3.hpp>
#include <glm/matrix.hpp>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

namespace carom::geometry {
namespace {

constexpr std::size_t facets_in_leaf = 2;
/// So many facets decide how a box is turned.
constexpr std::size_t sampled_facets = 32;

/// A direction of unit length across another.
Vec3 across(Vec3 direction) {
    return normalize(cross(direction, std::abs(direction.x) < 0.6 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

/// It runs along a sliver, and is no diagonal of a grid.
Vec3 middling_side(const Facet& facet) {
    const auto& [a, b, c] = facet.corners;
    std::array sides{b - a, c - b, a - c};
    std::swap(sides[2], *std::ranges::max_element(sides, {}, squared));
    return squared(sides[0]) < squared(sides[1]) ? sides[1] : sides[0];
}

/// Along the facets' long sides, across those, and along their mean normal.
Mat3 axes_for(std::span<const Facet> facets) {
    Vec3 normal{0};
    Vec3 along{0};
    for (std::size_t i = 0; i < facets.size(); i += facets.size() / sampled_facets + 1) {
        const Vec3 side = middling_side(facets[i]);
        normal += dot(normal, facets[i].normal) < 0 ? -facets[i].normal : facets[i].normal;
        along += dot(along, side) < 0 ? -side : side;
    }
    along = length(along) > 0 ? normalize(along) : Vec3{1, 0, 0};
    normal = normal == Vec3{0} ? across(along) : normalize(normal);
    const Vec3 sideways = cross(normal, along);
    const Vec3 second = squared(sideways) > 1e-6 ? normalize(sideways) : across(normal);
    return {cross(second, normal), second, normal};
}

FacetTree::Child child_of(std::uint32_t kind, std::size_t index, std::size_t facets = 0) {
    return {kind & 3U, static_cast<std::uint32_t>(facets) & 3U,
            static_cast<std::uint32_t>(index) & 0xFFFFFFFU};
}

/// Makes a node, child by child.
class NodeMaker {
public:
    NodeMaker(const Mat3& axes, Vec3 origin, double unit)
        : node_{origin, unit}, axes_(glm::mat3(axes)) {
        for (int axis = 0; axis < 3; ++axis) {
            node_.turn[axis] = floats(transpose(axes_)[axis]);
            // A child that is not there lies far off.
            node_.low[axis] = node_.high[axis] = Floats{} + 1e15F;
        }
    }

    [[nodiscard]] Vec3 local(Vec3 point) const { return (point - node_.origin) * axes_; }

    void take_in(std::span<const Facet> facets) {
        for (const Facet& facet : facets) {
            for (const Vec3& corner : facet.corners) {
                const Vec3 place = local(corner);
                box_ = spanning(box_, {place, place});
            }
        }
    }

    /// It has the facets that were taken in since the last.
    void add(FacetTree::Child child) {
        const Region box = std::exchange(box_, empty);
        if (box.low.x > box.high.x) return;
        const double rounding = 0x1p-22 * (largest_part(box.low) + largest_part(box.high));
        for (int axis = 0; axis < 3; ++axis) {
            node_.low[axis][count_] = static_cast<float>((box.low[axis] - rounding) / node_.unit);
            node_.high[axis][count_] = static_cast<float>((box.high[axis] + rounding) / node_.unit);
        }
        node_.children[count_++] = child;
    }

    FacetTree::Child append_to(std::vector<FacetTree::Node>& nodes) const {
        nodes.push_back(node_);
        return child_of(FacetTree::Child::node, nodes.size() - 1);
    }

private:
    static inline const Region empty{Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};

    FacetTree::Node node_;
    Mat3 axes_;  // Rounded to floats.
    Region box_ = empty;
    int count_ = 0;
};

/// Puts the lower half first, along the axis where `place` varies most. It leaves the same
/// order with every standard library.
template <class Item, class Place>
void halve(std::span<Item> items, Place place) {
    if (items.size() < 3) return;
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

template <class Item, class Place>
std::array<std::span<Item>, 4> quarters_of(std::span<Item> items, Place place) {
    halve(items, place);
    const std::span<Item> low = items.first(items.size() / 2);
    const std::span<Item> high = items.subspan(low.size());
    halve(low, place);
    halve(high, place);
    return {low.first(low.size() / 2), low.subspan(low.size() / 2), high.first(high.size() / 2),
            high.subspan(high.size() / 2)};
}

/// 0 for the boxes that a line passes through, and 1 for the others.
FacetTree::Bounds misses(const Ray& line, const FacetTree::Node& node) {
    // From where it is nearest, a float has the digits for it.
    const Vec3 way = normalize(line.direction);
    const Vec3 offset = line.origin - node.origin;
    const Floats origin = node.local(offset - way * dot(offset, way));
    const Floats direction = node.local(way * node.unit);
    const float error = 1e-5F + FacetTree::Node::rounding(origin);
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

FacetTree::FacetTree(std::vector<Facet> facets, std::span<const std::uint32_t> parts)
    : facets_(std::move(facets)) {
    double size = 0;
    for (const Facet& facet : facets_) {
        for (const Vec3& corner : facet.corners)
            size = std::max(size, largest_part(corner - facets_[0].corners[0]));
    }
    if (size > 0) unit_ = std::ldexp(1.0, std::ilogb(size) + 1);
    for (std::size_t part = 0; part + 1 < parts.size(); ++part) {
        roots_.push_back(
            build_part(std::span(facets_).subspan(parts[part], parts[part + 1] - parts[part])));
    }
    std::vector<std::uint32_t> numbers(roots_.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    root_ = build_top(numbers, parts);
}

FacetTree::Child FacetTree::build_part(std::span<Facet> facets) {
    if (facets.size() <= facets_in_leaf)
        return child_of(Child::leaf, facets.data() - facets_.data(), facets.size());
    NodeMaker maker(axes_for(facets), facets[facets.size() / 2].center(), unit_);
    for (const std::span<Facet> quarter :
         quarters_of(facets, [&](const Facet& facet) { return maker.local(facet.center()); })) {
        maker.take_in(quarter);
        maker.add(build_part(quarter));
    }
    return maker.append_to(nodes_);
}

FacetTree::Child FacetTree::build_top(std::span<std::uint32_t> numbers,
                                      std::span<const std::uint32_t> parts) {
    if (numbers.empty()) return {};
    if (numbers.size() == 1) return child_of(Child::part, numbers.front());
    const auto facets_of = [&](std::uint32_t part) {
        return facets().subspan(parts[part], parts[part + 1] - parts[part]);
    };
    const auto middle_of = [&](std::uint32_t part) {
        return (facets_of(part).front().center() + facets_of(part).back().center()) / 2.0;
    };
    NodeMaker maker(axes_for(facets_of(numbers.front())), middle_of(numbers.front()), unit_);
    for (const std::span<std::uint32_t> quarter :
         quarters_of(numbers, [&](std::uint32_t part) { return maker.local(middle_of(part)); })) {
        for (const std::uint32_t part : quarter) maker.take_in(facets_of(part));
        maker.add(build_top(quarter, parts));
    }
    return maker.append_to(nodes_);
}

Clearance FacetTree::nearest(Vec3 point, std::uint32_t part, double reach) const {
    double least = reach * reach;
    const Facet* found = nullptr;
    Vec3 shortest{0};
    search(
        part, least, [&](const Node& node, double) { return node.squared_distances(point); },
        [&](const Facet& facet) {
            const Vec3 offset = facet.offset_to(point);
            if (squared(offset) < least)
                std::tie(least, found, shortest) = std::tuple(squared(offset), &facet, offset);
        });
    return found ? found->clearance_at(shortest) : Clearance{reach, {0, 1, 0}};
}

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
            search(
                next.index, least,
                [&](const Node& node, double) { return node.squared_distances(point); },
                [&](const Facet& facet) {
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
