#include "physics/stepped/impact_predictor.hpp"
#include "physics/stepped/seams.hpp"

// How the impact predictor finds when spheres meet walls and obstacles.

namespace carom::stepped {
namespace {

/// A boundary that turns or shakes changes a closing speed in one substep by less than this share
/// of its own and the sphere's speeds.
constexpr double swerve = 0.2;

/// A sphere that an impact has left at rest on an obstacle, a hair too deep, never comes to touch
/// it. This tells whether it would be sinking into it at that time.
bool sinks_in(const Assembly& assembly, const NeighborPair& pair, const World& world, double time) {
    const Body& sphere = assembly.bodies[pair.a];
    const Surface surface =
        assembly.boundary_of(pair, world)
            .surface(assembly.position_after(pair.a, time, world.gravity), time);
    return surface.distance < sphere.radius * (1 - 1e-6) &&
           dot(sphere.velocity + world.gravity * time - surface.velocity, surface.normal) > 0;
}

}  // namespace

void ImpactPredictor::predict_boundaries(std::span<const std::uint32_t> ghosts,
                                         std::vector<ImpactEvent>& events) const {
    const std::uint32_t first_ghost = assembly_.sphere_pairs();
    const double fall = length(world_.gravity) * substep_.duration;
    const bool takes_gentle = !is_long_ && !world_.wall_temperature;
    const double gentle_speed = takes_gentle ? test_.gentle_speed : -HUGE_VAL;
    const double duration = substep_.duration;
    const bool any_sweeps = world_.drives.sweep_speed() > 0;
    for (const std::uint32_t index : ghosts) {
        const std::uint32_t number = first_ghost + index;
        const NeighborPair& pair = assembly_.pairs[number];
        const Body& sphere = assembly_.bodies[pair.a];
        const Ghost& ghost = assembly_.ghosts[index];
        const Vec3 velocity = sphere.velocity - ghost.surface.velocity;
        double closing = dot(velocity, ghost.surface.normal) + fall;
        double fastest = closing;
        // Unless the boundary lies behind the plane that touches it at the ghost, it can be met in
        // any direction, even by leaving it.
        if (!ghost.is_convex()) {
            closing = std::abs(closing);
            fastest = length(velocity) + fall;
        }
        if (const Drive* drive = any_sweeps ? world_.drives.of(ghost.boundary) : nullptr;
            drive && drive->sweep_speed() > 0)
            fastest += swerve * (length(sphere.velocity) + drive->sweep_speed());
        // One branch, which is seldom taken, since these two cannot be foreseen.
        const unsigned is_held = static_cast<unsigned>(closing < gentle_speed) &
                                 static_cast<unsigned>(contacts_.is_lasting(number));
        const double gap = ghost.surface.distance - sphere.radius;
        const unsigned is_near =
            static_cast<unsigned>(gap <= 0) | static_cast<unsigned>(gap <= fastest * duration);
        if (is_near > is_held) predict(number, 0, events);
    }
}

ImpactPredictor::Meeting ImpactPredictor::meet_boundary(const NeighborPair& pair,
                                                        double now) const {
    const Boundary boundary = assembly_.boundary_of(pair, world_);
    const Body& sphere = assembly_.bodies[pair.a];
    auto [wait, closing] =
        boundary.approach({assembly_.position_after(pair.a, now, world_.gravity), sphere.radius},
                          sphere.velocity + world_.gravity * now, now, substep_.duration - now);
    if (now + wait >= substep_.duration) {
        const auto number = static_cast<std::uint32_t>(&pair - assembly_.pairs.data());
        if (boundary.is_wall() || (contacts_.is_lasting(number) && !is_long_) ||
            !sinks_in(assembly_, pair, world_, substep_.duration))
            return {};
        wait = closing = 0;
    }
    const Vec3 center = assembly_.position_after(pair.a, now + wait, world_.gravity);
    const Surface surface = boundary.surface(center, now + wait);
    const Vec3 yielding = boundary.acceleration(center + surface.normal * surface.distance);
    return {wait, closing, sphere.radius - surface.distance,
            dot(surface.normal, assembly_.loads[pair.a].force + world_.gravity - yielding)};
}

bool ImpactPredictor::is_covered(std::uint32_t number, double time) const {
    const Vec3 position = assembly_.position_after(assembly_.pairs[number].a, time, world_.gravity);
    const auto surface_of = [&](const NeighborPair& pair) {
        return assembly_.boundary_of(pair, world_).surface(position, time);
    };
    return find_cover(assembly_, number, surface_of).has_value();
}

}  // namespace carom::stepped
