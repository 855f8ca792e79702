#include "physics/neighbors/cells.hpp"

#include "physics/neighbors/window_plan.hpp"

namespace carom {

std::vector<Region> cells_around(const Snapshot& state, std::size_t sphere) {
    constexpr std::size_t most_cells = 4096;
    const World world{Space(state), state.physics.gravity};
    const Space& space = world.space;
    const WindowPlan plan = plan_first_window(Bodies::of(state.spheres), world);

    Particle own = state.spheres.at(sphere);
    space.wrap(own.position);
    const WindowPlan::Level& level = plan.levels[plan.level_of(own.radius)];
    const Grid& grid = level.grid;
    const Vec3 reach = min(own.radius + level.largest_radius + plan.margin, space.size);
    std::vector<Region> cells;
    grid.visit_cells({own.position - reach, own.position + reach},
                     [&](glm::ivec3 place, glm::ivec3) {
                         if (cells.size() == most_cells) return;
                         const Region cell = grid.bounds_of(place);
                         cells.push_back({max(cell.low, space.low), min(cell.high, space.high())});
                     });
    return cells;
}

}  // namespace carom
