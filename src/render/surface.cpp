#include "render/surface.hpp"

#include "geometry/tessellation.hpp"

namespace carom {

DrawnSurface box_surface(const Region& box, Rgba color, double opacity) {
    static const auto cube = std::make_shared<const TriangleMesh>(triangles_of({.size = Vec3{1}}));
    DrawnSurface surface{
        .mesh = cube, .shift = (box.low + box.high) / 2.0, .color = color, .opacity = opacity};
    for (int axis = 0; axis < 3; ++axis) surface.pose[axis][axis] = box.high[axis] - box.low[axis];
    return surface;
}

}  // namespace carom
