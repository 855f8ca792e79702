#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/floats.hpp"
#include "geometry/facet.hpp"
#include "geometry/probe.hpp"

namespace carom::geometry {

/// A bounding volume hierarchy of oriented boxes. They hug a slanted face or a long sliver, so a
/// search meets few facets however fine the mesh. Each part has a subtree of its own.
class FacetTree {
public:
    /// One number for each child of a node.
    using Bounds = std::array<double, 4>;

    /// A node, a part, or the facets of a leaf.
    struct Child {
        enum Kind : std::uint32_t { leaf, node, part };

        std::uint32_t kind : 2 = leaf;
        std::uint32_t facets : 2 = 0;  ///< How many a leaf has.
        std::uint32_t index : 28 = 0;  ///< Of the node, of the part, or of the leaf's first facet.

        [[nodiscard]] static Child of(Kind kind, std::size_t index, std::size_t facets = 0) {
            return {kind & 3U, static_cast<std::uint32_t>(facets) & 3U,
                    static_cast<std::uint32_t>(index) & 0xFFFFFFFU};
        }
    };

    /// The boxes of four children, in one frame and in the lanes of floats. Its tests allow for
    /// their rounding, so a search gives what it would give in doubles.
    struct alignas(64) Node {
        Vec3 origin{0};
        double unit = 1;               ///< The mesh's size, which keeps the floats in range.
        std::array<Floats, 3> turn{};  ///< Where x, y and z point in its frame.
        std::array<Floats, 3> low{};   ///< By axis.
        std::array<Floats, 3> high{};
        std::array<Child, 4> children{};

        /// A direction, or an offset from the origin, in its frame and unit. It is turned in
        /// doubles, or the length of a sliver would blur the height over it.
        [[nodiscard]] Floats local(Vec3 offset) const {
            constexpr Floats far{1e15F, 1e15F, 1e15F, 0};
            const Doubles turned = __builtin_convertvector(turn[0], Doubles) * offset.x +
                                   __builtin_convertvector(turn[1], Doubles) * offset.y +
                                   __builtin_convertvector(turn[2], Doubles) * offset.z;
            return clamped(__builtin_convertvector(turned * (1 / unit), Floats), -far, far);
        }
        /// By axis, from each box to a local point. It is too long by under 2⁻²¹ of its length.
        [[nodiscard]] std::array<Floats, 3> offsets_to(Floats point) const {
            std::array<Floats, 3> offsets;
            for (int axis = 0; axis < 3; ++axis) {
                const float at = point[axis];
                const Floats place{at, at, at, at};
                offsets[axis] = place - clamped(place, low[axis], high[axis]);
            }
            return offsets;
        }
        /// From a point to each box. Unless one is 0, it is less than that to any facet in the box.
        [[nodiscard]] Bounds squared_distances(Vec3 point) const {
            const auto [x, y, z] = offsets_to(local(point - origin));
            const Floats sums = x * x + y * y + z * z;
            const double area = unit * unit * (1 - 0x1p-20);
            return {sums[0] * area, sums[1] * area, sums[2] * area, sums[3] * area};
        }
    };

    struct Nearest {
        std::uint32_t facet = Hint::none;
        Vec3 offset{0};  ///< From it to the point.
    };

    /// `parts` has the place of each part's first facet, and then the count of all. None is empty.
    FacetTree(std::vector<Facet> facets, std::span<const std::uint32_t> parts);

    [[nodiscard]] std::span<const Facet> facets() const { return facets_; }
    [[nodiscard]] std::uint32_t part_count() const {
        return static_cast<std::uint32_t>(roots_.size());
    }

    /// Branch and bound, for the facet with the least of some measure, such as a distance.
    /// `bound(node, its own bound)` gives for each child at most that of any facet in it.
    /// `visit(facet)` is called for those that may be under `least`, and may lower it.
    /// Given a node of the part to start `from`, it searches under that first and then works
    /// upward.
    /// The nodes above have no bound of their own yet, so `bound` is told 0 for them.
    template <class Bound, class Visit>
    void search(std::uint32_t part, const double& least, Bound bound, Visit visit,
                std::uint32_t from = Hint::none) const;
    /// A `search` by the squared distance from a point.
    template <class Visit>
    void search_around(Vec3 point, std::uint32_t part, const double& least, Visit visit,
                       std::uint32_t from = Hint::none) const {
        search(
            part, least, [&](const Node& node, double) { return node.squared_distances(point); },
            visit, from);
    }

    /// The lowest node over a facet in its part. A part of one leaf has none.
    [[nodiscard]] std::uint32_t node_over(std::uint32_t facet) const {
        return facet_parents_[facet];
    }

    /// Of those within `reach`, if any. Of two that are equally near, the first counts.
    [[nodiscard]] Nearest nearest(Vec3 point, std::uint32_t part, double reach,
                                  const Hint& hint = no_hint) const;
    /// Gives each probe its clearance from the facets, as they are when scaled.
    void follow(std::span<Probe> probes, double scale) const;
    /// Its distance is never negative, and is `reach` if no facet was found.
    [[nodiscard]] Clearance clearance_of(const Nearest& found, double reach = HUGE_VAL) const {
        if (found.facet == Hint::none) return {reach, {0, 1, 0}};
        return facets_[found.facet].clearance_at(found.offset);
    }

    /// Appends the parts that come within `reach` of a point.
    void parts_near(Vec3 point, double reach, std::vector<std::uint32_t>& parts) const;
    /// Appends where the ray's whole line passes through facets, with their own normals.
    void find_crossings(const Ray& line, std::vector<Hit>& hits) const;

private:
    /// The size of a search's stack. No cut leaves over two thirds on one side, so the tree over
    /// the parts and that of each part are under 21 deep, and each level leaves three children
    /// waiting.
    static constexpr std::size_t most_waiting = 128;

    [[nodiscard]] Nearest search_nearest(Vec3 point, std::uint32_t part, double reach,
                                         std::uint32_t from) const;
    /// None if the point has left the list's ball.
    [[nodiscard]] Nearest nearest_listed(Vec3 point, const Hint& hint) const;
    /// Starts to load what a search with this hint will read first.
    void prefetch(const Hint& hint) const;
    /// Brings a hint up to date, after a search that its list could not spare.
    void renew(Vec3 point, std::uint32_t part, const Nearest& found, Hint& hint) const;
    void make_shortlist(Vec3 point, std::uint32_t part, const Nearest& found, Hint& hint) const;

    /// Notes the node above each node and facet of a part.
    void link(Child child, std::uint32_t parent);
    /// The tree of one part, whose facets it puts in the order of its leaves.
    Child build_part(std::span<Facet> facets);
    /// The tree over the parts with these numbers.
    Child build_top(std::span<std::uint32_t> numbers, std::span<const std::uint32_t> parts);

    std::vector<Facet> facets_;
    std::vector<Node> nodes_;
    std::vector<Child> roots_;  // By part.
    // By node and by facet, the node above it in its part.
    std::vector<std::uint32_t> node_parents_;
    std::vector<std::uint32_t> facet_parents_;
    Child root_;
    double unit_ = 1;
};

template <class Bound, class Visit>
void FacetTree::search(std::uint32_t part, const double& least, Bound bound, Visit visit,
                       std::uint32_t from) const {
    // It holds children as their bits, since `Child`'s constructor would clear it for each search.
    std::array<std::uint32_t, most_waiting> stack;
    std::array<double, most_waiting> stack_bounds;
    std::size_t waiting = 0;
    // All that is under this node has been searched, or is waiting.
    std::uint32_t top = part == whole ? Hint::none : from;
    Child next = part == whole ? root_ : roots_[part];
    if (top != Hint::none) next = Child::of(Child::node, top);
    double next_bound = 0;
    while (true) {
        if (next.kind == Child::part) next = roots_[next.index];
        if (next.kind == Child::node) {
            const Node& node = nodes_[next.index];
            const Bounds bounds = bound(node, next_bound);
            // Goes on to the child with the least bound, and stacks the others that may matter. It
            // has
            // no branches, since the processor could not predict them.
            const std::size_t front = bounds[1] < bounds[0] ? 1 : 0;
            const std::size_t back = bounds[3] < bounds[2] ? 3 : 2;
            const std::size_t best = bounds[back] < bounds[front] ? back : front;
            for (std::size_t other = 3; other > 0; --other) {
                stack[waiting] = std::bit_cast<std::uint32_t>(node.children[best ^ other]);
                stack_bounds[waiting] = bounds[best ^ other];
                waiting += bounds[best ^ other] < least ? 1 : 0;
            }
            next = node.children[best];
            next_bound = bounds[best];
            if (next_bound < least) continue;
        } else {
            for (const Facet& facet : facets().subspan(next.index, next.facets)) visit(facet);
        }
        // Takes the next that may still matter. With none waiting, it climbs to the node above.
        do {
            while (waiting == 0) {
                if (top == Hint::none || node_parents_[top] == Hint::none) return;
                const Child done = Child::of(Child::node, top);
                top = node_parents_[top];
                const Bounds bounds = bound(nodes_[top], 0);
                for (std::size_t lane = 0; lane < 4; ++lane) {
                    stack[waiting] = std::bit_cast<std::uint32_t>(nodes_[top].children[lane]);
                    stack_bounds[waiting] = bounds[lane];
                    const std::size_t is_new = stack[waiting] != std::bit_cast<std::uint32_t>(done);
                    waiting += is_new & static_cast<std::size_t>(bounds[lane] < least);
                }
            }
            next_bound = stack_bounds[--waiting];
        } while (!(next_bound < least));
        next = std::bit_cast<Child>(stack[waiting]);
    }
}

}  // namespace carom::geometry
