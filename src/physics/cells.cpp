#include "physics/cells.hpp"

#include "physics/search/window_plan.hpp"

namespace carom {

std::vector<Region> cells_around(const Snapshot& state, std::size_t sphere) {
    constexpr std::size_t most_cells = 4096;
    const World world{Space(state), state.physics.gravity};
    const Space& space = world.space;
    Bodies bodies;
    for (const Particle& each : state.spheres) {
        bodies.flights.push_back({each.position, each.velocity});
        bodies.balls.push_back({each.radius, each.mass});
    }
    const std::vector<SizeClass> classes = size_classes(bodies, space);
    const WindowScale scale = scale_window(bodies, classes, world, 0, {});
    const WindowPlan plan = plan_window(scale, classes, space, {scale.occupied}, {});

    Particle own = state.spheres.at(sphere);
    space.wrap(own.position);
    std::size_t level = 0;
    while (own.radius > classes[level].largest_radius) ++level;
    const Grid& grid = plan.levels[level].grid;
    const Vec3 reach = min(own.radius + classes[level].largest_radius + plan.margin, space.size);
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
