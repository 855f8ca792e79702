#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/facet.hpp"

namespace carom::geometry {

/// In place of a part's number: all parts.
inline constexpr std::uint32_t whole = ~0U;

/// A bounding volume hierarchy of oriented boxes. They hug a slanted face or a long sliver, so a
/// search meets few facets however fine the mesh. Each part has a subtree of its own.
class FacetTree {
public:
    struct alignas(64) Node {
        static constexpr std::uint32_t leaf = 1U << 31U;

        Mat3 axes{1};  ///< As columns.
        Vec3 low{0};   ///< Along the axes.
        Vec3 high{0};
        std::uint32_t first = 0;   ///< A child, or a leaf's first facet.
        std::uint32_t second = 0;  ///< The other child, or `leaf` plus the count of facets.

        /// From its nearest point to `point`, along its axes.
        [[nodiscard]] Vec3 offset_to(Vec3 point) const {
            const Vec3 local = point * axes;
            return local - min(max(local, low), high);
        }
    };

    /// `parts` has the place of each part's first facet, and then the count of all. None is empty.
    FacetTree(std::vector<Facet> facets, std::span<const std::uint32_t> parts);

    [[nodiscard]] std::span<const Facet> facets() const { return facets_; }
    [[nodiscard]] std::uint32_t part_count() const { return part_count_; }

    /// Branch and bound, for the facet with the least of some measure, such as a distance.
    /// `bound(node, parent's bound)` must not exceed that of any facet in the node. `visit(facet)`
    /// is called for those that may be under `least`, and may lower it.
    template <class Bound, class Visit>
    void search(std::uint32_t part, const double& least, Bound bound, Visit visit) const;

    /// Its distance is never negative, and is `reach` if nothing is nearer.
    [[nodiscard]] Clearance nearest(Vec3 point, std::uint32_t part, double reach = HUGE_VAL) const;
    /// Appends the parts that come within `reach` of a point.
    void parts_near(Vec3 point, double reach, std::vector<std::uint32_t>& parts) const;
    /// Appends where the ray's whole line passes through facets, with their own normals.
    void find_crossings(const Ray& line, std::vector<Hit>& hits) const;

private:
    /// Both levels are split at the median, so each is under 32 deep.
    static constexpr std::size_t greatest_depth = 64;

    void build_part(std::uint32_t number, std::span<Facet> facets);
    std::uint32_t build_top(std::span<std::uint32_t> parts);

    std::vector<Facet> facets_;
    std::vector<Node> nodes_;  // The parts' roots come first.
    std::uint32_t part_count_;
    std::uint32_t root_ = 0;
};

template <class Bound, class Visit>
void FacetTree::search(std::uint32_t part, const double& least, Bound bound, Visit visit) const {
    struct Entry {
        std::uint32_t node;
        double bound;
    };
    std::array<Entry, greatest_depth> stack;
    std::size_t waiting = 0;
    Entry next{part == whole ? root_ : part, 0};
    while (true) {
        const Node& node = nodes_[next.node];
        if (node.second < Node::leaf) {
            const Entry a{node.first, bound(nodes_[node.first], next.bound)};
            const Entry b{node.second, bound(nodes_[node.second], next.bound)};
            next = b.bound < a.bound ? b : a;
            stack[waiting++] = b.bound < a.bound ? a : b;
            if (next.bound < least) continue;
        } else {
            for (const Facet& facet : facets().subspan(node.first, node.second - Node::leaf))
                visit(facet);
        }
        do {
            if (waiting == 0) return;
            next = stack[--waiting];
        } while (!(next.bound < least));
    }
}

}  // namespace carom::geometry
