#include "render/piston.hpp"

namespace carom {

std::optional<Piston> piston_of(const Snapshot& snapshot, const View& view) {
    const Space box = DrawContext(snapshot, view).box;
    const double goal = snapshot.box.target_size.value_or(box.size).x;
    const bool is_on_its_way = goal != box.size.x;
    if (snapshot.tilted_box || !box.has_walls(0) ||
        !(view.piston || snapshot.box.pressure || is_on_its_way))
        return std::nullopt;

    // Its parts are sized by the wall, which stays the same as it moves. A flat scene is framed
    // tightly, so there they are smaller.
    const bool flat = box.dimensions == 2;
    const double side = flat ? box.size.y / 2 : std::sqrt(box.size.y * box.size.z);
    const Vec3 wall{box.high().x, box.center().y, box.center().z};
    const auto part = [&](double from, double to, Vec2 across) {
        const Vec3 half = Vec3{0, across.x, flat ? 0.01 * side : across.y} / 2.0;
        return Region{wall + Vec3{from * side, 0, 0} - half, wall + Vec3{to * side, 0, 0} + half};
    };
    const Vec2 whole{box.size.y, box.size.z};
    Piston piston{.plate = part(0, 0.04, whole),
                  .rod = part(0.04, 0.17, Vec2{0.045 * side}),
                  .grip = part(0.17, 0.24, {std::min(0.4 * side, box.size.y), 0.07 * side})};
    const double way = (goal - box.size.x) / side;
    if (is_on_its_way) piston.goal = part(way, way, whole);
    if (piston.goal && flat) piston.goal->low.z = piston.goal->high.z;
    return piston;
}

void add_piston(const Piston& piston, const DrawContext& context, LineList& lines,
                std::vector<DrawnSurface>& surfaces) {
    constexpr Rgba steel{176, 186, 205, 255};
    constexpr Rgba orange{255, 150, 60, 255};
    surfaces.push_back(box_surface(piston.plate, steel));
    surfaces.back().clears_toward = {1, 0, 0};
    surfaces.push_back(box_surface(piston.rod, steel));
    surfaces.push_back(box_surface(piston.grip, orange));
    if (piston.goal) add_outline(lines, context, *piston.goal, orange);
}

}  // namespace carom
