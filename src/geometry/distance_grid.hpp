#pragma once

#include "geometry/facet_tree.hpp"

namespace carom::geometry {

/// A coarse distance field of a mesh. Inside a hollow one, the tree's upper boxes are all near, and
/// this tells at one look that no facet is.
class DistanceGrid {
public:
    /// `bounds` are those of the facets.
    DistanceGrid(const FacetTree& tree, const Box& bounds);

    /// Less than the point's distance from every facet. It may be negative.
    [[nodiscard]] double least_distance(Vec3 point) const;

private:
    [[nodiscard]] Vec3 center_of(glm::ivec3 cell) const {
        return low_ + (Vec3(cell) + 0.5) * side_;
    }

    Vec3 low_;
    double side_;
    glm::ivec3 counts_;
    std::vector<float> distances_;  // At the cells' centres, in sides.
};

}  // namespace carom::geometry
