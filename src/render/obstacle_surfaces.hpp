#pragma once

#include "render/obstacle_look.hpp"
#include "render/surface.hpp"

namespace carom {

/// Turns cylinders, cones, shells, meshes and belts into surfaces. In 2D, each is its section or
/// its shadow. In 3D, a solid is capped where the box or the cut slices it.
class ObstacleSurfaces {
public:
    /// An obstacle keeps its triangles while it keeps its shape, and its sections while it stands
    /// still.
    [[nodiscard]] std::vector<DrawnSurface> gather(const Snapshot& snapshot, const View& view,
                                                   std::optional<std::size_t> selected,
                                                   const DrawContext& context);

private:
    struct Entry {
        Obstacle obstacle;  ///< What the rest was made from.
        std::shared_ptr<const TriangleMesh> mesh;
        bool is_vessel = false;
        std::vector<DrawnSurface> surfaces;  ///< Without their colour and stripes.
    };

    void renew(std::size_t place, const Snapshot& snapshot, bool has_new_room,
               const DrawContext& context);

    std::vector<Entry> entries_;  ///< By obstacle.
    DrawContext made_for_;
};

}  // namespace carom
