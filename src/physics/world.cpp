#include "physics/world.hpp"

#include "model/fixtures.hpp"

namespace carom {

World World::of(const Snapshot& state, std::int64_t seed) {
    const Box& box = state.box;
    World world{
        Space(state), state.physics.gravity, ContactLaws(state), box.temperature, box.size, Vec3{0},
        seed,         Obstacles(state),      Sensors(state)};
    for (int axis = 0; box.target_size && axis < 3; ++axis) {
        if (!world.space.has_walls(axis)) continue;
        world.target_size[axis] = (*box.target_size)[axis];
        world.wall_velocity[axis] =
            glm::sign(world.target_size[axis] - box.size[axis]) * box.wall_speed;
    }
    std::vector<Obstacle> standing = state.obstacles;
    std::erase_if(standing, [&](const Obstacle& gate) { return is_gone(gate, state.time); });
    world.outlets = Outlets(state);
    world.holds_pressure = box.pressure.has_value();
    const Vec3 travel{box.pressure ? pressure_wall_travel * box.size.x : 0, 0, 0};
    Space least = world.space;
    least.size -= travel;
    world.free_space = FreeSpace(standing, least, world.target_size + travel);
    world.drives = Drives(state, world.obstacles);
    world.move_drives(state.time);
    return world;
}

double World::time_to_arrival() const {
    double time = drives.next_change() - drives.time();
    for (int axis = 0; axis < 3; ++axis) {
        if (wall_velocity[axis] == 0) continue;
        time = std::min(time, (target_size[axis] - space.size[axis]) / wall_velocity[axis]);
    }
    return time;
}

void World::move_walls(double elapsed) {
    for (int axis = 0; axis < 3; ++axis) {
        if (wall_velocity[axis] == 0) continue;
        space.size[axis] += wall_velocity[axis] * elapsed;
        const double remaining =
            (target_size[axis] - space.size[axis]) * glm::sign(wall_velocity[axis]);
        if (remaining > 1e-14 * std::max(space.size[axis], std::abs(wall_velocity[axis]) * elapsed))
            continue;
        space.size[axis] = target_size[axis];
        wall_velocity[axis] = 0;
    }
}

void World::stall(double retreat) {
    for (int axis = 0; axis < 3; ++axis) {
        if (wall_velocity[axis] >= 0) continue;
        target_size[axis] = space.size[axis] += retreat;
        wall_velocity[axis] = 0;
    }
}

}  // namespace carom
