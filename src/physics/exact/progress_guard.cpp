#include "physics/exact/progress_guard.hpp"

#include <utility>

#include "base/translation.hpp"
#include "carom/error.hpp"

namespace carom::exact {
namespace {

/// A flight shorter than this, in radii, is lost in rounding.
constexpr double least_free_path = 1e-9;
/// A few seconds' work.
constexpr std::int64_t most_hops = 16'000'000;

}  // namespace

bool ProgressGuard::is_jammed(const Bodies& bodies, std::uint32_t slot, const Event& event,
                              const Impact& impact, double time, const Collider& collider) {
    const auto [last, is_first] = last_milestones_.try_emplace(bodies.flights[slot].index, time);
    const double interval = (time - std::exchange(last->second, time)) / impacts_between_milestones;
    // A heavy sphere that a light one drums on is slow, and yet has room.
    const double lighter = std::min(bodies.balls[event.a].mass, bodies.balls[event.b].mass);
    const double speed =
        length(bodies.flights[slot].velocity) + length(impact.exchange.impulse) / lighter;
    if (is_first || speed * interval > least_free_path * bodies.balls[slot].radius) return false;
    // A cluster that has collapsed rattles in no room either, but time still passes.
    return !collider.world.laws.any_loss() || interval <= 1e-4 * collider.contact_time;
}

void ProgressGuard::count_hop(double time) {
    if (++hops_ < most_hops) return;
    throw Error(tr(
        "at time {:g} spheres have come to rest on the floor, where the exact solver can only make "
        "them hop, millions of times; use the stepped solver, with physics.solver = \"stepped\"",
        time));
}

void throw_jammed(Vec3 position, double time) {
    throw Error(
        tr("the spheres are jammed at time {:g}: the one at ({:g}, {:g}, {:g}) has had {} impacts "
           "with no room to move; give them room with a larger box or smaller radii",
           time, position.x, position.y, position.z, impacts_between_milestones));
}

double lack_of_room(const World& world, const Event& event, Vec3 center, double radius) {
    const Wall piston = world.wall(event.boundary(world).number());
    if (piston.speed >= 0) return 0;
    const Vec3 behind = center - piston.normal() * (least_room * radius);
    const Obstacles::Overlap overlap = world.obstacles.overlap(behind, radius);
    // From a slanted face it can slide away.
    const double at_obstacle = dot(overlap.normal, piston.normal()) > 0.999 ? overlap.depth : 0;
    return std::max(at_obstacle, -world.wall(2 * piston.axis).gap(behind, radius));
}

}  // namespace carom::exact
