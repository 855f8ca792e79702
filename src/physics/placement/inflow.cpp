#include "physics/placement/inflow.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/random.hpp"
#include "model/flow.hpp"
#include "physics/placement/confines.hpp"
#include "physics/placement/crowd.hpp"
#include "physics/placement/fit.hpp"

namespace carom {
namespace {

/// Places tried for one sphere before its inlet waits.
constexpr int tries_for_room = 100;

bool find_room(Particle& sphere, const Space& confines, const Crowd& taken,
               const Obstacles& obstacles, Random& random) {
    sphere.position = confines.center();
    for (int attempt = 0; attempt < tries_for_room; ++attempt) {
        for (int axis = 0; axis < confines.dimensions; ++axis) {
            const double margin = confines.periodic[axis] ? 0 : sphere.radius;
            const double play = confines.size[axis] - 2 * margin;
            if (play < -1e-12 * margin) return false;
            sphere.position[axis] =
                confines.low[axis] + margin + random.uniform() * std::max(play, 0.0);
        }
        if (!taken.overlaps(sphere.position, sphere.radius) &&
            obstacles.overlap(sphere.position, sphere.radius).depth == 0)
            return true;
    }
    return false;
}

}  // namespace

std::vector<Particle> place_due_spheres(Rules& rules, const Solver& solver) {
    std::vector<Particle> placed;
    const double now = solver.time();
    const auto is_due = [&](const Inlet& inlet) {
        return has_more(inlet, now) && solver.has_reached(*inlet.next_at);
    };
    if (std::ranges::none_of(rules.inlets, is_due)) return placed;
    const World world = solver.world();
    const int dimensions = world.space.dimensions;
    for (std::size_t index = 0; index < rules.inlets.size(); ++index) {
        Inlet& inlet = rules.inlets[index];
        if (!is_due(inlet)) continue;
        const Space confines = confines_of(world.space, inlet.region);
        const Region region{confines.low, confines.high()};
        std::vector<geometry::Sphere> near = solver.spheres_near(region);
        if (any(world.space.periodic)) {
            for (geometry::Sphere& sphere : near) world.space.wrap(sphere.center);
        }
        Crowd taken(world.space, region, near, inlet.radius.greatest);
        for (const Particle& sphere : placed) taken.add(sphere.position, sphere.radius);

        Random places(world.seed, Random::inlet_places, index, std::bit_cast<std::uint64_t>(now));
        while (is_due(inlet)) {
            // A sphere that must wait keeps its radius, or a crowded inlet would favour small ones.
            Random own(world.seed, Random::inlet_spheres, index, inlet.inserted);
            Particle sphere =
                sphere_from(inlet, own.uniform(inlet.radius.least, inlet.radius.greatest),
                            rules.materials, dimensions);
            sphere.velocity +=
                own.normal_vector(dimensions) * std::sqrt(inlet.temperature / sphere.mass);
            if (!find_room(sphere, confines, taken, world.obstacles, places)) {
                inlet.next_at =
                    std::max(*inlet.next_at + 1 / inlet.rate, solver.next_chance_of_room());
                break;
            }
            taken.add(sphere.position, sphere.radius);
            placed.push_back(sphere);
            ++inlet.inserted;
            *inlet.next_at += 1 / inlet.rate;
        }
    }
    return placed;
}

void check_inlets(const Snapshot& state) {
    const Space box(state);
    for (std::size_t index = 0; index < state.inlets.size(); ++index) {
        const Inlet& inlet = state.inlets[index];
        check_region_width(fmt::format("inlet.{}.region", index),
                           inlet.region.high - inlet.region.low, box.dimensions,
                           2 * inlet.radius.greatest, 1e-13);
    }
    check_sizes(box, inlet_samples(state));
}

void caution_if_outside(const Snapshot& state, Notes& notes) {
    const Space box(state);
    const auto check = [&](std::string_view section, std::size_t index, const Region& region,
                           double least) {
        const Vec3 shared = min(region.high, box.high()) - max(region.low, box.low);
        for (int axis = 0; axis < box.dimensions; ++axis) {
            if (shared[axis] >= least * (1 - 1e-13) || (least == 0 && box.periodic[axis])) continue;
            notes.push_back(fmt::format(
                "{}.{} has no room for a sphere inside the box along {}, so it does nothing unless "
                "a wall moves; move its region into the box",
                section, index, "xyz"[axis]));
            return;
        }
    };
    for (std::size_t i = 0; i < state.inlets.size(); ++i)
        check("inlet", i, state.inlets[i].region, 2 * state.inlets[i].radius.greatest);
    for (std::size_t i = 0; i < state.outlets.size(); ++i)
        check("outlet", i, state.outlets[i].region, 0);
}

}  // namespace carom
