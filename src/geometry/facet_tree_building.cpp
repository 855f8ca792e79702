#include <glm/ext/matrix_float3x3.hpp>
#include <glm/matrix.hpp>
#include <numeric>
#include <utility>

#include "geometry/bounds.hpp"
#include "geometry/facet_tree.hpp"

// How a tree is built: from the top down, by halving its facets twice for each node.

namespace carom::geometry {
namespace {

constexpr std::size_t facets_in_leaf = 2;
/// So many facets decide how a box is turned.
constexpr std::size_t sampled_facets = 32;

/// A direction of unit length across another.
Vec3 across(Vec3 direction) {
    return normalize(cross(direction, std::abs(direction.x) < 0.6 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

/// The second longest side. It runs along a sliver, and in a grid of squares it is no diagonal.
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

double middle_of(Vec2 extent) {
    return (extent.x + extent.y) / 2;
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

    /// The ends of a facet along an axis.
    [[nodiscard]] Vec2 extent(const Facet& facet, int axis) const {
        const auto place = [&](Vec3 corner) { return dot(corner - node_.origin, axes_[axis]); };
        const auto [low, high] = std::minmax(
            {place(facet.corners[0]), place(facet.corners[1]), place(facet.corners[2])});
        return {low, high};
    }

    void take_in(std::span<const Facet> facets) {
        for (const Facet& facet : facets) {
            for (const Vec3& corner : facet.corners) box_ = including(box_, local(corner));
        }
    }

    /// Adds a child, whose box holds the facets that were taken in since the last. Without any, it
    /// adds nothing.
    void add(FacetTree::Child child) {
        const Box box = std::exchange(box_, empty_box);
        if (is_empty(box)) return;
        const double turning_error = 0x1p-48 * (largest_part(box.low) + largest_part(box.high));
        for (int axis = 0; axis < 3; ++axis) {
            // Each side moves out by more than its own rounding, and that of a point near it.
            const auto moved_out = [&](double side, double way) {
                return static_cast<float>(
                    (side + way * (0x1p-22 * std::abs(side) + turning_error)) / node_.unit);
            };
            node_.low[axis][count_] = moved_out(box.low[axis], -1);
            node_.high[axis][count_] = moved_out(box.high[axis], 1);
        }
        node_.children[count_++] = child;
    }

    FacetTree::Child append_to(std::vector<FacetTree::Node>& nodes) const {
        nodes.push_back(node_);
        return FacetTree::Child::of(FacetTree::Child::node, nodes.size() - 1);
    }

private:
    FacetTree::Node node_;
    Mat3 axes_;  // Rounded to floats.
    Box box_ = empty_box;
    int count_ = 0;
};

/// The axis along which the items' middles vary most. Those are the middles of `extent(item,
/// axis)`: by their centroids, slivers that lie head to tail would be cut into two sets in the same
/// place.
template <class Item, class Extent>
int widest_axis(std::span<Item> items, Extent extent) {
    Box spread = empty_box;
    for (std::size_t i = 0; i < items.size(); i += items.size() / sampled_facets + 1) {
        Vec3 middle;
        for (int axis = 0; axis < 3; ++axis) middle[axis] = middle_of(extent(items[i], axis));
        spread = including(spread, middle);
    }
    const Vec3 sides = spread.high - spread.low;
    return sides.x >= std::max(sides.y, sides.z) ? 0 : sides.y >= sides.z ? 1 : 2;
}

/// Puts about the lower half first, along the widest axis, and returns how many those are. It
/// leaves the same order with every standard library.
template <class Item, class Extent>
std::size_t halve(std::span<Item> items, Extent extent) {
    if (items.size() < 3) return items.size() / 2;
    const int axis = widest_axis(items, extent);
    std::vector<std::pair<double, std::size_t>> keys(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) keys[i] = {middle_of(extent(items[i], axis)), i};
    const auto median = keys.begin() + std::ssize(keys) / 2;
    std::ranges::nth_element(keys, median);

    // A cut between two rows of a grid leaves boxes that do not overlap, unlike one through a row.
    const Vec2 row = extent(items[median->second], axis);
    const double margin = (row.y - row.x) / 4;
    const double level = median->first;
    const auto row_start =
        std::partition(keys.begin(), median, [&](auto key) { return key.first < level - margin; });
    const auto row_end =
        std::partition(median, keys.end(), [&](auto key) { return key.first <= level + margin; });
    auto cut = median - row_start <= row_end - median ? row_start : row_end;
    if (3 * std::min(cut - keys.begin(), keys.end() - cut) < std::ssize(keys)) cut = median;

    const auto count = static_cast<std::size_t>(cut - keys.begin());
    std::vector<bool> is_low(items.size());
    for (std::size_t i = 0; i < count; ++i) is_low[keys[i].second] = true;
    for (std::size_t low = 0, high = count; low < count; ++low) {
        if (is_low[low]) continue;
        while (!is_low[high]) ++high;
        std::swap(items[low], items[high++]);
    }
    return count;
}

/// Halves the items, and then each half that has more than `few`. Some quarters may be empty.
template <class Item, class Extent>
std::array<std::span<Item>, 4> quarters_of(std::span<Item> items, std::size_t few, Extent extent) {
    const std::span<Item> low = items.first(halve(items, extent));
    const std::span<Item> high = items.subspan(low.size());
    const std::size_t in_low = low.size() > few ? halve(low, extent) : 0;
    const std::size_t in_high = high.size() > few ? halve(high, extent) : 0;
    return {low.first(in_low), low.subspan(in_low), high.first(in_high), high.subspan(in_high)};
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
    node_parents_.resize(nodes_.size());
    facet_parents_.resize(facets_.size());
    for (const Child root : roots_) link(root, Hint::none);
    std::vector<std::uint32_t> numbers(roots_.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    root_ = build_top(numbers, parts);
}

void FacetTree::link(Child child, std::uint32_t parent) {
    if (child.kind == Child::leaf) {
        std::fill_n(facet_parents_.begin() + child.index, child.facets, parent);
        return;
    }
    node_parents_[child.index] = parent;
    for (const Child below : nodes_[child.index].children) link(below, child.index);
}

FacetTree::Child FacetTree::build_part(std::span<Facet> facets) {
    if (facets.size() <= facets_in_leaf)
        return Child::of(Child::leaf, facets.data() - facets_.data(), facets.size());
    NodeMaker maker(axes_for(facets), facets[facets.size() / 2].center(), unit_);
    const auto extent = [&](const Facet& facet, int axis) { return maker.extent(facet, axis); };
    // Most nodes are at the bottom, so a half that would just fill one is not cut again.
    const std::size_t few =
        facets.size() > 4 * facets_in_leaf ? 4 * facets_in_leaf : facets_in_leaf;
    for (const std::span<Facet> quarter : quarters_of(facets, few, extent)) {
        maker.take_in(quarter);
        maker.add(build_part(quarter));
    }
    return maker.append_to(nodes_);
}

FacetTree::Child FacetTree::build_top(std::span<std::uint32_t> numbers,
                                      std::span<const std::uint32_t> parts) {
    if (numbers.empty()) return {};
    if (numbers.size() == 1) return Child::of(Child::part, numbers.front());
    const auto facets_of = [&](std::uint32_t part) {
        return facets().subspan(parts[part], parts[part + 1] - parts[part]);
    };
    const auto center_of = [&](std::uint32_t part) {
        return (facets_of(part).front().center() + facets_of(part).back().center()) / 2.0;
    };
    std::vector<Facet> samples;
    for (std::size_t i = 0; i < numbers.size(); i += numbers.size() / sampled_facets + 1)
        samples.push_back(facets_of(numbers[i]).front());
    NodeMaker maker(axes_for(samples), center_of(numbers.front()), unit_);
    const auto extent = [&](std::uint32_t part, int axis) {
        return Vec2{maker.local(center_of(part))[axis]};
    };
    for (const std::span<std::uint32_t> quarter : quarters_of(numbers, 1, extent)) {
        for (const std::uint32_t part : quarter) maker.take_in(facets_of(part));
        maker.add(build_top(quarter, parts));
    }
    return maker.append_to(nodes_);
}

}  // namespace carom::geometry
