#include "physics/stepped/verlet_list.hpp"

#include <numeric>
#include <tuple>

#include "base/hot.hpp"
#include "physics/stepped/ghosts.hpp"

namespace carom::stepped {
namespace {

constexpr std::uint32_t no_pair = ~0U;

NeighborPair pair_to(std::uint32_t a, std::uint32_t b, glm::ivec3 shift) {
    const glm::vec<3, std::int8_t> narrow{shift};
    return {a, b, {narrow.x, narrow.y, narrow.z}};
}

/// Sorts the pairs from `first` on, and drops repeats, so that the list does not depend on the
/// order of the search.
void sort_from(std::size_t first, std::vector<NeighborPair>& pairs) {
    const auto key = [](const NeighborPair& pair) { return std::tie(pair.b, pair.shift); };
    const auto own =
        std::ranges::subrange(pairs.begin() + static_cast<std::ptrdiff_t>(first), pairs.end());
    if (std::ranges::adjacent_find(own, std::greater_equal{}, &NeighborPair::b) == own.end())
        return;
    std::ranges::sort(own, {}, key);
    pairs.erase(std::ranges::unique(own, {}, key).begin(), pairs.end());
}

void index_pairs(Assembly& assembly) {
    std::vector<std::uint32_t>& first = assembly.first_pair;
    assembly.islands.clear();
    first.assign(assembly.size() + 1, 0);
    for (const NeighborPair& pair : assembly.pairs) {
        ++first[pair.a];
        if (!assembly.is_boundary(pair)) ++first[pair.b];
    }
    std::partial_sum(first.begin(), first.end(), first.begin());
    assembly.pairs_of.resize(first.back());
    for (auto number = static_cast<std::uint32_t>(assembly.pairs.size()); number-- > 0;) {
        const NeighborPair& pair = assembly.pairs[number];
        if (!assembly.is_boundary(pair)) assembly.pairs_of[--first[pair.b]] = number;
        assembly.pairs_of[--first[pair.a]] = number;
    }
}

}  // namespace

void VerletListBuilder::sort(Assembly& assembly, const World& world, const Workers& workers) {
    const std::uint32_t count = assembly.size();
    crossed_.resize(count);
    unsorted_.flights.resize(count);
    unsorted_.balls.resize(count);
    workers.for_each_chunk(count, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
            Body& body = assembly.bodies[slot];
            assembly.details[slot].image += crossed_[slot] = world.space.wrap(body.position);
            unsorted_.flights[slot] = {.position = body.position, .index = slot};
            unsorted_.balls[slot] = {.radius = body.radius + assembly.skins[slot].radius,
                                     .mass = 1};
        }
    });
    all_slots_.resize(count);
    std::iota(all_slots_.begin(), all_slots_.end(), 0);
    // Nothing moves during the search, so it needs no margin but for rounding.
    const World still{world.space};
    broad_phase_.set_world(still, true);
    broad_phase_.open(plan_first_window(unsorted_, still, {.margin = 1e-3}), unsorted_, all_slots_,
                      sorted_);

    std::swap(assembly, before_);
    std::swap(assembly.contacts, before_.contacts);
    assembly.bodies.resize(count);
    assembly.spins.resize(count);
    assembly.loads.resize(count);
    assembly.skins.resize(count);
    assembly.details.resize(count);
    assembly.rest.resize(count);
    new_slots_.resize(count);
    workers.for_each_chunk(count, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
            const std::uint32_t old = sorted_.flights[slot].index;
            new_slots_[old] = slot;
            assembly.bodies[slot] = before_.bodies[old];
            assembly.spins[slot] = before_.spins[old];
            assembly.loads[slot] = before_.loads[old];
            assembly.skins[slot] = {before_.bodies[old].position, before_.skins[old].radius};
            assembly.details[slot] = before_.details[old];
            assembly.rest[slot] = before_.rest[old];
        }
        show(first, end);
    });
}

CAROM_HOT void VerletListBuilder::show(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t slot = first; slot < end; ++slot)
        broad_phase_.show(slot, broad_phase_.whole_sweep(sorted_, slot, 0));
}

CAROM_HOT void VerletListBuilder::find_spheres(const Assembly& assembly, const World& world,
                                               std::uint32_t slot,
                                               std::vector<NeighborPair>& pairs) const {
    const std::size_t first = pairs.size();
    const Vec3 center = assembly.bodies[slot].position;
    const double reach = sorted_.balls[slot].radius;
    broad_phase_.visit_candidates<true>(sorted_, slot, broad_phase_.whole_sweep(sorted_, slot, 0),
                                        [&](std::uint32_t other, glm::ivec3 shift, double) {
                                            if (other <= slot) return;
                                            // The filter's slack differs between processors, and
                                            // the list must not.
                                            Vec3 offset = assembly.bodies[other].position - center;
                                            const bool wraps = (shift.x | shift.y | shift.z) != 0;
                                            if (wraps) offset += Vec3(shift) * world.space.size;
                                            const double both = reach + sorted_.balls[other].radius;
                                            if (squared(offset) >= both * both) return;
                                            NeighborPair& pair = pairs.emplace_back();
                                            pair.a = slot;
                                            pair.b = other;
                                            if (wraps)
                                                pair.shift = pair_to(slot, other, shift).shift;
                                        });
    sort_from(first, pairs);
}

void VerletListBuilder::find_boundaries(const Assembly& assembly, const World& world,
                                        double wall_skin, std::uint32_t slot, Found& found) {
    std::vector<Near>& near = found.boundaries;
    const Vec3 center = assembly.bodies[slot].position;
    const double reach = assembly.bodies[slot].radius + assembly.skins[slot].radius;
    const Vec3 room = min(center - world.space.low, world.space.high() - center);
    const bool may_meet_walls = std::min({room.x, room.y, room.z}) <= 1.01 * (reach + wall_skin);
    for (std::uint32_t number = 0; may_meet_walls && number < Wall::count; ++number) {
        const Wall wall = world.wall(number);
        if (world.space.has_walls(wall.axis) && wall.gap(center, reach) < wall_skin)
            near.push_back({slot, number});
    }
    if (world.obstacles.empty()) return;
    const std::ptrdiff_t first = std::ssize(near);
    const double widest = reach + (world.drives.empty() ? 0 : wall_skin);
    world.obstacles.visit_near({center - widest, center + widest}, [&](const ObstacleCopy& copy) {
        const Drive* drive = world.drives.of(Wall::count + copy.number);
        found.parts.clear();
        world.obstacles.parts_near(copy, center, drive && drive->sweep_speed() > 0 ? widest : reach,
                                   found.parts);
        for (const std::uint32_t part : found.parts)
            near.push_back(
                {slot, Wall::count + copy.number, pair_to(0, 0, copy.shift).shift, part});
    });
    std::sort(near.begin() + first, near.end());
    near.erase(std::unique(near.begin() + first, near.end()), near.end());
}

void VerletListBuilder::add_ghost(const Near& near, Assembly& assembly) {
    assembly.pairs.push_back(
        {near.slot, static_cast<std::uint32_t>(assembly.bodies.size()), near.shift});
    assembly.ghosts.push_back({near.boundary, near.part});
    assembly.bodies.emplace_back();
    assembly.spins.emplace_back();
    assembly.loads.emplace_back();
}

void VerletListBuilder::list_last_sphere(Assembly& assembly, const World& world, double wall_skin) {
    const std::uint32_t last = assembly.size() - 1;
    const Skin own = assembly.skins[last];
    const double reach = assembly.bodies[last].radius + own.radius;
    Found found;
    for (std::uint32_t slot = 0; slot < last; ++slot) {
        const Vec3 direct = own.center - assembly.skins[slot].center;
        const Vec3 offset = any(world.space.periodic) ? world.space.nearest_image(direct) : direct;
        const double both = reach + assembly.bodies[slot].radius + assembly.skins[slot].radius;
        if (squared(offset) < both * both)
            found.spheres.push_back(
                pair_to(slot, last, round((offset - direct) / world.space.size)));
    }
    for (NeighborPair& pair : std::span(assembly.pairs).subspan(assembly.sphere_pairs())) ++pair.b;
    assembly.pairs.insert(assembly.pairs.begin() + assembly.sphere_pairs(), found.spheres.begin(),
                          found.spheres.end());
    find_boundaries(assembly, world, wall_skin, last, found);
    for (const Near& near : found.boundaries) add_ghost(near, assembly);
}

void VerletListBuilder::finish_insertion(Assembly& assembly, const World& world) {
    index_pairs(assembly);
    place_new_ghosts(assembly, world, Workers(1));
}

void VerletListBuilder::carry_over(LastingContact& contact, const Assembly& assembly) const {
    const NeighborPair old = contact.pair;
    const bool on_boundary = contact.boundary != LastingContact::no_boundary;
    std::uint32_t a = new_slots_[old.a];
    std::uint32_t b = on_boundary ? no_pair : new_slots_[old.b];
    glm::ivec3 periods = old.periods() - crossed_[old.a];
    if (!on_boundary) periods += crossed_[old.b];
    if (contact.boundary < Wall::count) periods = {};
    if (b < a) {
        std::swap(a, b);
        periods = -periods;
        contact.state.shear = -contact.state.shear;
        contact.state.torque = -contact.state.torque;
    }
    contact.number = no_pair;
    for (const std::uint32_t number : assembly.pairs_at(a)) {
        const NeighborPair& pair = assembly.pairs[number];
        const bool is_partner = on_boundary
                                    ? assembly.is_boundary(pair) &&
                                          assembly.ghost_of(pair).boundary == contact.boundary &&
                                          assembly.ghost_of(pair).part == contact.part
                                    : pair.b == b;
        // Across periodic sides, a sphere can have several pairs with one other.
        if (!is_partner || pair.periods() != periods) continue;
        contact.pair = pair;
        contact.number = number;
        return;
    }
}

/// A hint holds for any point near its part, so it does no harm if spheres have come or gone.
void VerletListBuilder::carry_over_hints(Assembly& assembly) const {
    for (std::size_t i = 0; i < before_.ghosts.size(); ++i) {
        const Ghost& old = before_.ghosts[i];
        const std::uint32_t old_slot = before_.pairs[before_.sphere_pairs() + i].a;
        if (old.is_convex() || old_slot >= new_slots_.size()) continue;
        for (const std::uint32_t number : assembly.pairs_at(new_slots_[old_slot])) {
            if (number < assembly.sphere_pairs()) continue;
            Ghost& ghost = assembly.ghosts[number - assembly.sphere_pairs()];
            if (ghost.boundary == old.boundary && ghost.part == old.part) ghost.hint = old.hint;
        }
    }
}

void VerletListBuilder::rebuild_list(Assembly& assembly, const World& world, double wall_skin,
                                     const Workers& workers) {
    sort(assembly, world, workers);
    found_.resize(Workers::chunks_in(assembly.size()));
    workers.for_each_chunk(assembly.size(), [&](std::uint32_t first, std::uint32_t end) {
        // Two threads must not write to one cache line, as they would in neighbouring lists.
        Found found = std::move(found_[first / Workers::chunk_size]);
        found.spheres.clear();
        found.boundaries.clear();
        for (std::uint32_t slot = first; slot < end; ++slot) {
            find_spheres(assembly, world, slot, found.spheres);
            find_boundaries(assembly, world, wall_skin, slot, found);
        }
        found_[first / Workers::chunk_size] = std::move(found);
    });
    assembly.pairs.clear();
    assembly.ghosts.clear();
    for (const Found& found : found_)
        assembly.pairs.insert(assembly.pairs.end(), found.spheres.begin(), found.spheres.end());
    for (const Found& found : found_) {
        for (const Near& near : found.boundaries) add_ghost(near, assembly);
    }
    index_pairs(assembly);
    if (!world.obstacles.empty()) carry_over_hints(assembly);
    place_new_ghosts(assembly, world, workers);

    std::vector<LastingContact>& contacts = assembly.contacts;
    workers.for_each_chunk(contacts.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) carry_over(contacts[i], assembly);
    });
    std::erase_if(contacts,
                  [](const LastingContact& contact) { return contact.number == no_pair; });
}

}  // namespace carom::stepped
