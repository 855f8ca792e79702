#include "render/obstacle_look.hpp"

#include "geometry/tessellation.hpp"

namespace carom {

bool is_drawn_as_surface(const Obstacle& obstacle) {
    return !is_plain_solid(obstacle) || obstacle.belt != Vec3{0} ||
           (obstacle.shape == ObstacleShape::sphere && obstacle.spin != Vec3{0});
}

bool is_vessel(const Obstacle& obstacle) {
    if (!is_solid(obstacle)) return true;
    if (obstacle.shape != ObstacleShape::mesh) return false;
    const geometry::Mesh solid{geometry::index_of(obstacle.mesh), 1, true};
    return !contains(solid, (solid.index->bounds.low + solid.index->bounds.high) / 2.0);
}

double opacity_of(bool is_vessel, const View& view, int dimensions) {
    return is_vessel && dimensions == 3 ? std::min(view.obstacle_opacity, view.shell_opacity)
                                        : view.obstacle_opacity;
}

std::vector<Rgba> obstacle_colors(const Snapshot& snapshot, std::optional<std::size_t> selected,
                                  const Palette& palette) {
    constexpr Rgba bare{156, 166, 186, 255};
    constexpr Rgba gate{225, 180, 90, 255};
    const std::vector<Rgba> paints = material_colors(snapshot.materials);
    std::vector<Rgba> colors;
    for (const Obstacle& obstacle : snapshot.obstacles) {
        const auto material =
            std::ranges::find(snapshot.materials, obstacle.material.value_or(""), &Material::name);
        const Rgba plain = obstacle.removed_at ? gate : bare;
        colors.push_back(material == snapshot.materials.end()
                             ? plain
                             : paints[material - snapshot.materials.begin() + 1]);
    }
    if (selected && *selected < colors.size())
        colors[*selected] = blend(colors[*selected], palette.accent, 0.55);
    return colors;
}

Region room_for(const Region& bounds, const DrawContext& context) {
    // What lies flush with a wall must not flicker.
    const double margin = 1e-4 * context.unit();
    Region room{Vec3{-HUGE_VAL}, Vec3{HUGE_VAL}};
    Region box = room;
    for (int axis = 0; axis < context.box.dimensions; ++axis) {
        box.low[axis] = context.box.low[axis] - margin;
        box.high[axis] = context.box.high()[axis] + margin;
    }
    if (all(lessThan(bounds.low, box.high)) && all(lessThan(box.low, bounds.high))) room = box;
    for (int axis = 0; axis < 3; ++axis) {
        if (context.cut.normal[axis] > 0) room.high[axis] = context.cut.offset;
        if (context.cut.normal[axis] < 0) room.low[axis] = -context.cut.offset;
    }
    return room;
}

}  // namespace carom
