#include "physics/stepped/swept_volume.hpp"

namespace carom::stepped {
namespace {

/// A stretch of the way, as a share of the box's side.
constexpr double slide_between_measurements = 0.02;

/// In sides of the box. Along a periodic axis, sliding changes little.
double sliding_rate(const Obstacle& obstacle, const Space& space) {
    return largest_part(obstacle.velocity * Vec3(not_(space.periodic)) / space.size);
}

}  // namespace

void follow_free_space(State& state, bool has_new_rates) {
    const World& world = state.world;
    const double now = world.drives.time();
    if (now < state.free_space_until && !has_new_rates) return;
    bool any_slides = false;
    double rate = 0;
    for (const Drive& drive : world.drives.all()) {
        if (drive.boundary() < Wall::count) continue;
        const double own = sliding_rate(
            world.drives.start().obstacles[drive.boundary() - Wall::count], world.space);
        any_slides |= own > 0;
        if (drive.is_running()) rate = std::max(rate, own);
    }
    const double stretch = std::max(slide_between_measurements / rate, state.clock.step());
    state.free_space_until = now + stretch;
    if (!any_slides) return;
    state.free_space_at = now + (rate > 0 ? stretch / 2 : 0);
    restore_free_space(state);
}

void restore_free_space(State& state) {
    if (!state.free_space_at) return;
    const Drives& drives = state.world.drives;
    const Drives::Start& start = drives.start();
    Snapshot then{.time = start.time, .box = start.box, .physics = state.physics};
    then.box.material.reset();
    for (std::uint32_t number = 0; number < start.obstacles.size(); ++number) {
        const Drive* drive = drives.of(Wall::count + number);
        const double time = std::min(*state.free_space_at,
                                     drive ? drive->stalled_at().value_or(HUGE_VAL) : start.time);
        then.obstacles.push_back(posed_at(start.obstacles[number], start.time, time));
        then.obstacles.back().material.reset();
    }
    state.world.free_space = World::of(then).free_space;
}

}  // namespace carom::stepped
