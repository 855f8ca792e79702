#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/floats.hpp"
#include "geometry/facet.hpp"

namespace carom::geometry {

/// In place of a part's number: all parts.
inline constexpr std::uint32_t whole = ~0U;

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
        std::uint32_t facets : 2 = 0;
        std::uint32_t index : 28 = 0;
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

        /// A direction, or an offset from the origin, in its frame and unit.
        [[nodiscard]] Floats local(Vec3 offset) const {
            constexpr Floats far{1e15F, 1e15F, 1e15F, 0};
            const Floats v = clamped(floats(offset * (1 / unit)), -far, far);
            return turn[0] * v[0] + turn[1] * v[1] + turn[2] * v[2];
        }
        /// More than the error of such a vector.
        [[nodiscard]] static float rounding(Floats v) {
            const Floats sizes = absolute(v);
            return 0x1p-20F * (sizes[0] + sizes[1] + sizes[2]);
        }
        /// By axis, from each box to a local point. It is never too long.
        [[nodiscard]] std::array<Floats, 3> offsets_to(Floats point) const {
            const float error = rounding(point);
            std::array<Floats, 3> offsets;
            for (int axis = 0; axis < 3; ++axis) {
                const Floats place = Floats{} + point[axis];
                offsets[axis] = place - clamped(place, low[axis] - error, high[axis] + error);
            }
            return offsets;
        }
        [[nodiscard]] Bounds squared_distances(Vec3 point) const {
            const auto [x, y, z] = offsets_to(local(point - origin));
            const Floats sums = x * x + y * y + z * z;
            const double area = unit * unit;
            return {sums[0] * area, sums[1] * area, sums[2] * area, sums[3] * area};
        }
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
    template <class Bound, class Visit>
    void search(std::uint32_t part, const double& least, Bound bound, Visit visit) const;

    /// Its distance is never negative, and is `reach` if nothing is nearer.
    [[nodiscard]] Clearance nearest(Vec3 point, std::uint32_t part, double reach = HUGE_VAL) const;
    /// Appends the parts that come within `reach` of a point.
    void parts_near(Vec3 point, double reach, std::vector<std::uint32_t>& parts) const;
    /// Appends where the ray's whole line passes through facets, with their own normals.
    void find_crossings(const Ray& line, std::vector<Hit>& hits) const;

private:
    /// Both levels are split evenly, so each is under 16 deep, and a node leaves three waiting.
    static constexpr std::size_t most_waiting = 100;

    Child build_part(std::span<Facet> facets);
    Child build_top(std::span<std::uint32_t> numbers, std::span<const std::uint32_t> parts);

    std::vector<Facet> facets_;
    std::vector<Node> nodes_;
    std::vector<Child> roots_;  // By part.
    Child root_;
    double unit_ = 1;
};

template <class Bound, class Visit>
void FacetTree::search(std::uint32_t part, const double& least, Bound bound, Visit visit) const {
    // Not of `Child`, whose constructor would clear them all for each search.
    std::array<std::uint32_t, most_waiting> stack;
    std::array<double, most_waiting> stack_bounds;
    std::size_t waiting = 0;
    Child next = part == whole ? root_ : roots_[part];
    double next_bound = 0;
    while (true) {
        if (next.kind == Child::part) next = roots_[next.index];
        if (next.kind == Child::node) {
            const Node& node = nodes_[next.index];
            const Bounds bounds = bound(node, next_bound);
            // No branches, since none could be foreseen.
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
        do {
            if (waiting == 0) return;
            next_bound = stack_bounds[--waiting];
        } while (!(next_bound < least));
        next = std::bit_cast<Child>(stack[waiting]);
    }
}

}  // namespace carom::geometry
