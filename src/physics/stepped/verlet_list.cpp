#include "physics/stepped/verlet_list.hpp"

#include <numeric>
#include <tuple>

namespace carom::stepped {
namespace {

NeighborPair pair_to(std::uint32_t a, std::uint32_t b, glm::ivec3 shift) {
    const glm::vec<3, std::int8_t> narrow{shift};
    return {a, b, {narrow.x, narrow.y, narrow.z}};
}

void index_pairs(Grains& grains) {
    std::vector<std::uint32_t>& first = grains.first_pair;
    first.assign(grains.size() + 1, 0);
    for (const NeighborPair& pair : grains.pairs) {
        ++first[pair.a];
        if (!grains.is_boundary(pair)) ++first[pair.b];
    }
    std::partial_sum(first.begin(), first.end(), first.begin());
    grains.pairs_of.resize(first.back());
    for (auto number = static_cast<std::uint32_t>(grains.pairs.size()); number-- > 0;) {
        const NeighborPair& pair = grains.pairs[number];
        if (!grains.is_boundary(pair)) grains.pairs_of[--first[pair.b]] = number;
        grains.pairs_of[--first[pair.a]] = number;
    }
}

}  // namespace

void VerletListBuilder::sort(Grains& grains, const World& world, const Workers& workers) {
    const std::uint32_t count = grains.size();
    const std::size_t total = grains.motions.size();
    crossed_.resize(count);
    unsorted_.flights.resize(count);
    unsorted_.balls.resize(count);
    workers.for_each_chunk(count, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
            Place& place = grains.places[slot];
            grains.details[slot].image += crossed_[slot] = world.space.wrap(place.position);
            unsorted_.flights[slot] = {.position = place.position, .index = slot};
            unsorted_.balls[slot] = {.radius = place.radius + grains.skins[slot].radius, .mass = 1};
        }
    });
    all_slots_.resize(count);
    std::iota(all_slots_.begin(), all_slots_.end(), 0);
    // Nothing moves during the search, so it needs no margin but for rounding.
    const World still{world.space};
    broad_phase_.set_world(still, true);
    broad_phase_.open(plan_first_window(unsorted_, still, {.margin = 1e-3}), unsorted_, all_slots_,
                      bodies_);

    std::swap(grains, before_);
    std::swap(grains.courses, before_.courses);
    grains.places.resize(count);
    grains.details.resize(count);
    grains.skins.resize(count);
    grains.motions.resize(total);
    grains.status.resize(total);
    new_slots_.resize(total);
    workers.for_each_chunk(total, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
            const std::uint32_t old = slot < count ? bodies_.flights[slot].index : slot;
            new_slots_[old] = slot;
            grains.motions[slot] = before_.motions[old];
            grains.status[slot] = before_.status[old];
            if (slot >= count) continue;
            grains.places[slot] = before_.places[old];
            grains.details[slot] = before_.details[old];
            grains.skins[slot] = {before_.places[old].position, before_.skins[old].radius};
            broad_phase_.show(slot, broad_phase_.whole_sweep(bodies_, slot, 0));
        }
    });
}

[[gnu::flatten]] void VerletListBuilder::find_pairs(const Grains& grains, const World& world,
                                                    double wall_skin, std::uint32_t slot,
                                                    std::vector<NeighborPair>& pairs) const {
    const auto first = static_cast<std::ptrdiff_t>(pairs.size());
    const Vec3 center = grains.places[slot].position;
    const double reach = bodies_.balls[slot].radius;
    broad_phase_.visit_candidates<true>(
        bodies_, slot, broad_phase_.whole_sweep(bodies_, slot, 0),
        [&](std::uint32_t other, glm::ivec3 shift, double) {
            if (other <= slot) return;
            const NeighborPair pair = pair_to(slot, other, shift);
            // The filter's slack differs between processors, and the list must not.
            const double both = reach + bodies_.balls[other].radius;
            if (squared(offset_of(pair, grains.places, world.space)) < both * both)
                pairs.push_back(pair);
        });
    world.obstacles.visit_near({center - reach, center + reach}, [&](const ObstacleCopy& copy) {
        if (world.obstacles.clearance(copy, center).distance >= reach) return;
        pairs.push_back(pair_to(slot, grains.size() + Wall::count + copy.number, copy.shift));
    });
    const auto key = [](const NeighborPair& pair) { return std::tie(pair.b, pair.shift); };
    const auto own = std::ranges::subrange(pairs.begin() + first, pairs.end());
    if (std::ranges::adjacent_find(own, std::greater_equal{}, &NeighborPair::b) != own.end()) {
        std::ranges::sort(own, {}, key);
        pairs.erase(std::ranges::unique(own, {}, key).begin(), pairs.end());
    }
    const Vec3 room = min(center - world.space.low, world.space.high() - center);
    if (std::min({room.x, room.y, room.z}) > 1.01 * (reach + wall_skin)) return;
    for (std::uint32_t number = 0; number < Wall::count; ++number) {
        const Wall wall = world.wall(number);
        if (world.space.has_walls(wall.axis) && wall.gap(center, reach) < wall_skin) {
            pairs.push_back({slot, grains.size() + number});
        }
    }
}

void VerletListBuilder::carry_loads(Grains& grains, std::size_t first_old,
                                    std::size_t end_old) const {
    for (std::size_t old = first_old; old < end_old; ++old) {
        const NeighborPair& old_pair = before_.pairs[old];
        if (before_.loads[old].normal == 0) continue;
        const auto [a, b] = std::minmax(new_slots_[old_pair.a], new_slots_[old_pair.b]);
        glm::ivec3 periods = old_pair.periods() - crossed_[old_pair.a];
        if (!grains.is_boundary(old_pair)) periods += crossed_[old_pair.b];
        const double sign = a == new_slots_[old_pair.a] ? 1 : -1;
        for (const std::uint32_t number : grains.pairs_at(a)) {
            const NeighborPair& pair = grains.pairs[number];
            if (pair.b != b) continue;
            // Across periodic sides, a sphere can have several pairs with one other.
            if (pair.periods() != (sign > 0 ? periods : -periods)) continue;
            const Load& load = before_.loads[old];
            grains.loads[number] = {load.normal, sign * load.friction};
            if (!grains.torques.empty()) grains.torques[number] = sign * before_.torques[old];
            break;
        }
    }
}

void VerletListBuilder::rebuild_list(Grains& grains, const World& world, double wall_skin,
                                     const Workers& workers) {
    sort(grains, world, workers);
    found_.resize(Workers::chunks_in(grains.size()));
    workers.for_each_chunk(grains.size(), [&](std::uint32_t first, std::uint32_t end) {
        // Two threads must not write to one cache line, as they would in neighbouring lists.
        std::vector<NeighborPair> pairs = std::move(found_[first / Workers::chunk_size]);
        pairs.clear();
        for (std::uint32_t slot = first; slot < end; ++slot)
            find_pairs(grains, world, wall_skin, slot, pairs);
        found_[first / Workers::chunk_size] = std::move(pairs);
    });
    grains.pairs.clear();
    for (const std::vector<NeighborPair>& pairs : found_)
        grains.pairs.insert(grains.pairs.end(), pairs.begin(), pairs.end());
    index_pairs(grains);
    grains.loads.resize(grains.pairs.size());
    grains.torques.assign(world.laws.any_rolling_friction() ? grains.pairs.size() : 0, Vec3{0});
    workers.for_each_chunk(grains.loads.size(), [&](std::size_t first, std::size_t end) {
        std::ranges::fill(std::span(grains.loads).subspan(first, end - first), Load{});
    });
    workers.for_each_chunk(before_.pairs.size(), [&](std::size_t first, std::size_t end) {
        carry_loads(grains, first, end);
    });
}

}  // namespace carom::stepped
