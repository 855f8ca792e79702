#include "physics/stepped/relisting.hpp"

#include "physics/stepped/revision.hpp"

namespace carom::stepped {
namespace {

/// The skin of a sphere at rest, in radii.
constexpr double least_skin = 0.25;
/// A fast sphere gets skin for this many of the longest substeps.
constexpr double substeps_between_lists = 9;
/// The few that move in a calm pile decide when it is listed again, so they can have more skin for
/// little. In least skins: what a sphere of the mean speed gets on top, and the most that any does.
constexpr double usual_extra_skin = 0.2;
constexpr double greatest_extra_skin = 24;
/// Beyond one least skin, the extra need not last for more than so many usual lists.
constexpr double lists_for_extra_skin = 8;

// Each insertion looks at all spheres, and a small list is soon made anew.
constexpr std::size_t most_inserted = 8;
constexpr std::size_t fewest_to_insert_among = 500;

/// A pair can count only so many periods to an obstacle, so one that slides along a periodic axis
/// is brought back into the box.
void wrap_sliders(World& world, std::span<LastingContact> contacts) {
    for (const Drive& drive : world.drives.all()) {
        const std::uint32_t boundary = drive.boundary();
        if (boundary < Wall::count || !world.obstacles.slides(boundary - Wall::count)) continue;
        Vec3 center = world.obstacles.pose(boundary - Wall::count).center;
        const glm::ivec3 crossed = world.space.wrap(center);
        if (crossed == glm::ivec3{0}) continue;
        world.drives.at(boundary).wrap(Vec3(crossed) * world.space.size);
        for (LastingContact& contact : contacts) {
            for (int axis = 0; contact.boundary == boundary && axis < 3; ++axis) {
                contact.pair.shift[axis] =
                    static_cast<std::int8_t>(contact.pair.shift[axis] + crossed[axis]);
            }
        }
    }
    world.move_drives(world.drives.time());
}

double list_lifetime(const State& state) {
    return substeps_between_lists * state.longest_substep();
}

/// With what gravity may add during the life of a list.
double top_speed(const State& state, Vec3 velocity) {
    return length(velocity) + length(state.world.gravity) * list_lifetime(state);
}

double usual_skin(const State& state, double radius, double speed) {
    return std::max(least_skin * radius,
                    std::min(speed * list_lifetime(state), state.greatest_skin));
}

/// Returns the longest substep that they allow.
[[gnu::flatten]] double choose_skins(State& state) {
    Assembly& assembly = state.assembly;
    double mean_speed = 0;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot)
        mean_speed += length(assembly.bodies[slot].velocity);
    mean_speed /= assembly.size();
    const double extra_for_speed = mean_speed > 0 ? usual_extra_skin / mean_speed : 0;
    const double lifetime = list_lifetime(state);
    const double fall = top_speed(state, Vec3{0});
    const double widest = state.world.space.narrowest_side() / 8;
    double longest = HUGE_VAL;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        const Body& body = assembly.bodies[slot];
        const double speed = length(body.velocity);
        const double least = least_skin * body.radius;
        const double extra =
            std::min(least * std::min(speed * extra_for_speed, greatest_extra_skin),
                     std::max(least, std::min(speed * lifetime * lists_for_extra_skin, widest)));
        const double skin = assembly.skins[slot].radius =
            std::max(least + extra, usual_skin(state, body.radius, speed + fall));
        longest = std::min(longest, usable_skin * skin / (speed + fall));
    }
    return longest;
}

bool can_insert(const State& state, std::span<const Particle> entering) {
    const Assembly& assembly = state.assembly;
    if (entering.size() > most_inserted || assembly.size() < fewest_to_insert_among ||
        state.awake < assembly.size())
        return false;
    double widest = 0;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot)
        widest = std::max(widest, assembly.bodies[slot].radius + assembly.skins[slot].radius);
    for (const Particle& sphere : entering) {
        const double speed = top_speed(state, sphere.velocity);
        const double skin = usual_skin(state, sphere.radius, speed);
        // The step may be about to double.
        if (2 * speed * state.longest_substep() > usable_skin * skin) return false;
        widest = std::max(widest, sphere.radius + skin);
    }
    // Then a pair can meet in one image only.
    const Space& space = state.world.space;
    return !any(space.periodic && lessThanEqual(space.size, Vec3{4 * widest}));
}

}  // namespace

double relist(State& state, VerletListBuilder& builder, const Workers& workers) {
    Assembly& assembly = state.assembly;
    const World& world = state.world;
    const double lifetime = list_lifetime(state);
    const double longest = choose_skins(state);
    const double sweep_speed = world.drives.sweep_speed();
    const double wall_speed = largest_part(world.wall_velocity) + sweep_speed;
    state.wall_skin = std::max(wall_speed > 0 ? least_skin * state.smallest_radius : 0,
                               std::min(sweep_speed * lifetime, state.greatest_skin));
    state.size_when_listed = world.space.size;
    state.swept = 0;
    wrap_sliders(state.world, assembly.contacts);
    builder.rebuild_list(assembly, world, state.wall_skin, workers);

    const double pairs_a_sphere = static_cast<double>(assembly.pairs.size()) / assembly.size();
    state.greatest_skin *= pairs_a_sphere > 12                            ? 0.7
                           : pairs_a_sphere < 3 && longest < lifetime / 2 ? 1.3
                                                                          : 1;
    state.greatest_skin =
        std::min(std::max(state.greatest_skin, least_skin * state.smallest_radius),
                 world.space.narrowest_side() / 4);
    return wall_speed > 0 ? std::min(longest, state.wall_skin / wall_speed) : longest;
}

bool insert_into_list(State& state, std::span<const Particle> entering) {
    if (!can_insert(state, entering)) return false;
    Assembly& assembly = state.assembly;
    for (const Particle& sphere : entering) {
        const std::uint32_t first_ghost_pair = assembly.sphere_pairs();
        const std::size_t pairs_before = assembly.pairs.size();
        append_sphere(assembly, sphere, state.clock.time());
        assembly.skins.back().radius =
            usual_skin(state, sphere.radius, top_speed(state, sphere.velocity));
        VerletListBuilder::list_last_sphere(assembly, state.world, state.wall_skin);
        state.contacts.follow_insertion(assembly, first_ghost_pair, pairs_before);
        state.motion.momentum += sphere.mass * sphere.velocity;
        state.motion.momentum_flux += outer(sphere.mass * sphere.velocity, sphere.velocity);
    }
    VerletListBuilder::finish_insertion(assembly, state.world);
    return true;
}

bool needs_relisting(const State& state, double substep) {
    const World& world = state.world;
    const double wall_travel =
        largest_part(world.space_after(substep).size - state.size_when_listed) + state.swept +
        world.drives.sweep_speed() * substep;
    return wall_travel > state.wall_skin || state.motion.skin_spent;
}

}  // namespace carom::stepped
