#include "physics/placement/populate.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/translation.hpp"
#include "model/groups.hpp"
#include "model/roster.hpp"
#include "model/rules.hpp"
#include "model/totals.hpp"
#include "physics/placement/confines.hpp"
#include "physics/placement/fit.hpp"
#include "physics/placement/given.hpp"
#include "physics/placement/lattice.hpp"
#include "physics/placement/make_room.hpp"
#include "physics/placement/scatter.hpp"
#include "physics/placement/separate.hpp"
#include "physics/placement/thermal.hpp"
#include "physics/solver_choice.hpp"

namespace carom {
namespace {

/// Crystals have no choice of places, and large spheres little, so those go first.
std::vector<std::size_t> placing_order(const Scene& scene, bool crystals_first) {
    std::vector<std::size_t> order(scene.fills.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t index) { return scene.fills[index].count == 0; });
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const Fill& fill = scene.fills[index];
        return std::pair{crystals_first && fill.arrangement == Arrangement::random,
                         -fill.radius.greatest};
    });
    return order;
}

/// For spheres that were put down where there was no room.
void free_fill(std::size_t index, std::span<Particle> spheres, const Space& confines,
               const Obstacles& obstacles) {
    for (Particle& sphere : spheres) {
        const Obstacles::Overlap overlap = obstacles.overlap(sphere.position, sphere.radius);
        if (overlap.depth == 0 || free_from_obstacles(sphere, confines, obstacles)) continue;
        const geometry::Form& form = obstacles.form(overlap.obstacle.number);
        const bool may_be_hollow = is_solid(form) && !std::holds_alternative<geometry::Box>(form) &&
                                   !std::holds_alternative<geometry::Hull>(form);
        throw KeyError(fmt::format("fill.{}.region", index),
                       may_be_hollow
                           ? tr("obstacle.{} is solid, and leaves no room for the spheres of "
                                "fill.{}; set hollow = true, or give the fill another region",
                                overlap.obstacle.number, index)
                           : tr("obstacle.{} leaves no room for the spheres of fill.{}; give "
                                "the fill another region, or smaller radii",
                                overlap.obstacle.number, index));
    }
}

Sliced<Done> place_in_order(const Scene& scene, std::span<const std::size_t> order,
                            std::span<Particle> spheres, const Obstacles& obstacles) {
    if (order.empty()) co_return Done{};
    const Space box(scene);
    std::vector<Space> confines;
    confines.reserve(scene.fills.size());
    for (const Fill& fill : scene.fills) confines.push_back(confines_of(box, fill.region));
    for (const std::size_t index : order) {
        check_fill(scene, index, fill_group(scene, index).in(spheres), confines[index]);
    }
    const auto no_room = [&](std::size_t index) {
        const double own = packing_of(fill_group(scene, index).in(spheres), confines[index]);
        return fill_does_not_fit(scene, index, std::max(own, packing_of(spheres, box)));
    };
    if (packing_of(spheres, box) > 0.92) throw no_room(order.back());

    SphereIndex taken(box);
    for (const Particle& given : spheres.first(fill_group(scene, 0).first)) {
        taken.insert(given.position, given.radius, 0);
    }
    std::vector<const Space*> movable(spheres.size());
    std::optional<std::size_t> crowded;
    for (const std::size_t index : order) {
        const Group group = fill_group(scene, index);
        const Random random(scene.seed, Random::places, index);
        if (scene.fills[index].arrangement == Arrangement::fcc) {
            if (!place_on_lattice(group.in(spheres), confines[index], taken, obstacles, random)) {
                throw no_room(index);
            }
            continue;
        }
        std::ranges::fill(group.in(movable), &confines[index]);
        Sliced<bool> scattering =
            scatter(group.in(spheres), confines[index], taken, obstacles, random);
        while (scattering.go_on()) co_yield scattering.share();
        if (scattering.take()) continue;
        free_fill(index, group.in(spheres), confines[index], obstacles);
        crowded = index;
    }
    if (!crowded) co_return Done{};
    const Surroundings surroundings{box, obstacles};
    Sliced<bool> parting = separate_in_slices(spheres, movable, surroundings);
    while (parting.go_on()) co_yield parting.share();
    if (!parting.take()) throw no_room(*crowded);
    for (Particle& sphere : spheres.subspan(fill_group(scene, 0).first)) sphere.image = {};
    co_return Done{};
}

Sliced<Done> place_fills(const Scene& scene, std::span<Particle> spheres,
                         const Obstacles& obstacles) {
    const std::vector<std::size_t> usual = placing_order(scene, true);
    // A crystal spreads over its whole region, and may leave no hole for a larger sphere.
    const std::vector<std::size_t> by_size = placing_order(scene, false);
    Sliced<Done> placing = place_in_order(scene, usual, spheres, obstacles);
    while (placing.go_on()) co_yield placing.share();
    try {
        co_return placing.take();
    } catch (const KeyError&) {
        if (by_size == usual) throw;
    }
    placing = place_in_order(scene, by_size, spheres, obstacles);
    while (placing.go_on()) co_yield placing.share();
    co_return placing.take();
}

Snapshot unplaced_start(const Scene& scene) {
    return Rules::of(scene).in(Snapshot{.time = scene.time, .spheres = roster_of(scene)});
}

void set_in_motion(const Scene& scene, std::span<Particle> spheres) {
    const int dimensions = scene.physics.dimensions;
    if (scene.imported && scene.imported->temperature) {
        const Group group = import_group(scene);
        set_temperature(group.in(spheres), *scene.imported->temperature, dimensions,
                        Random(scene.seed, Random::velocities, group.first));
    }
    for (std::size_t index = 0; index < scene.fills.size(); ++index) {
        const Fill& fill = scene.fills[index];
        const Group group = fill_group(scene, index);
        Random random(scene.seed, Random::velocities, group.first);
        if (!fill.speed)
            draw_velocities(group.in(spheres), fill.temperature.value_or(1), dimensions, random);
        const Vec3 drift{fill.velocity.x, fill.velocity.y, dimensions == 3 ? fill.velocity.z : 0};
        for (Particle& sphere : group.in(spheres)) {
            if (fill.speed) sphere.velocity = *fill.speed * random.direction(dimensions);
            if (drift != Vec3{0}) sphere.velocity += drift;
        }
    }
}

}  // namespace

Sliced<Snapshot> populate_in_slices(const Scene& recipe, Notes& notes) {
    Scene scene = with_packing_applied(recipe);
    Snapshot start = unplaced_start(scene);
    const Obstacles obstacles(start);
    scene.box.origin = shaken_space(start).low;
    scene.box.packing = recipe.box.packing;  // So that errors give a remedy that works.
    check_sizes(Space(scene), start.spheres);
    // A state that the stepped solver saved must open as it was, pressed contacts and all.
    const bool continues_stepped = scene.time != 0 && choose_solver(start).stepped;
    const std::span given = std::span(start.spheres).first(fill_group(scene, 0).first);
    Sliced<Done> settling =
        settle_given(scene, given, obstacles, continues_stepped ? pressed_overlap : 0, notes);
    while (settling.go_on()) co_yield settling.share();
    settling.take();
    Sliced<Done> placing = place_fills(scene, start.spheres, obstacles);
    while (placing.go_on()) co_yield placing.share();
    placing.take();
    set_in_motion(scene, start.spheres);
    co_return std::move(start);
}

Snapshot populate(const Scene& recipe, Notes& notes, const Progress& progress) {
    return populate_in_slices(recipe, notes).finish(progress);
}

}  // namespace carom
