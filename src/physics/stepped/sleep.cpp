#include "physics/stepped/sleep.hpp"

#include <numeric>

namespace carom::stepped {
namespace {

/// Over √(gravity × radius).
constexpr double calm_speed = 3e-4;
/// How long a sphere must be calm, in units of √(radius / gravity).
constexpr double falls_to_sleep = 2;

/// A part of an island must be calm for so many times as long as the whole. A pile that has woken
/// only to find its balance thus falls asleep at one time.
constexpr double patience_for_part = 3;
/// Fewer sleepers would save little, and the loads at their border would be a large share of all.
constexpr std::size_t fewest_in_part = 1000;
/// In neighbour pairs: so far around a restless sphere, all stay awake.
constexpr std::uint32_t awake_margin = 2;
/// A `settle` takes as long as several substeps, so a disturbance wakes at least one in so many.
constexpr std::size_t spheres_for_one_woken = 64;

constexpr std::uint32_t unreached = ~0U;

/// Breadth first, through neighbour pairs. Calls `enters(slot, pairs from a start)` once for each
/// sphere that it meets, and goes on from there if that is true.
template <class Enters>
void spread(const Assembly& assembly, std::vector<std::uint32_t> queue, Enters enters) {
    std::vector<std::uint32_t> distances(assembly.size(), unreached);
    for (const std::uint32_t slot : queue) distances[slot] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint32_t slot = queue[next];
        if (!enters(slot, distances[slot])) continue;
        for (const std::uint32_t number : assembly.pairs_at(slot)) {
            const std::uint32_t other = assembly.pairs[number].other_than(slot);
            if (other >= assembly.size() || distances[other] != unreached) continue;
            distances[other] = distances[slot] + 1;
            queue.push_back(other);
        }
    }
}

template <class Test>
std::vector<std::uint32_t> slots_where(const Assembly& assembly, Test test) {
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (test(slot)) slots.push_back(slot);
    }
    return slots;
}

/// By union-find.
void find_islands(Assembly& assembly) {
    std::vector<std::uint32_t>& islands = assembly.islands;
    islands.resize(assembly.size());
    std::iota(islands.begin(), islands.end(), 0);
    const auto root_of = [&](std::uint32_t slot) {
        while (islands[slot] != slot) slot = islands[slot] = islands[islands[slot]];
        return slot;
    };
    for (const NeighborPair& pair : std::span(assembly.pairs).first(assembly.sphere_pairs())) {
        const std::uint32_t a = root_of(pair.a);
        const std::uint32_t b = root_of(pair.b);
        islands[std::max(a, b)] = std::min(a, b);
    }
    for (std::uint32_t& island : islands) island = islands[island];
}

/// By slot.
struct SleepPlan {
    std::vector<std::uint8_t> sleeps;
    std::vector<std::uint8_t> in_calm_island;
};

SleepPlan plan_sleep(Assembly& assembly) {
    if (assembly.islands.empty()) find_islands(assembly);
    const std::vector<std::uint32_t> restless =
        slots_where(assembly, [&](std::uint32_t slot) { return assembly.details[slot].calm < 1; });
    SleepPlan plan{std::vector<std::uint8_t>(assembly.size()),
                   std::vector<std::uint8_t>(assembly.size(), 1)};
    for (const std::uint32_t slot : restless) plan.in_calm_island[assembly.islands[slot]] = 0;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        plan.in_calm_island[slot] = plan.in_calm_island[assembly.islands[slot]];
        plan.sleeps[slot] = plan.in_calm_island[slot] || assembly.is_asleep(slot) ||
                            assembly.details[slot].calm >= patience_for_part;
    }
    spread(assembly, restless, [&](std::uint32_t slot, std::uint32_t distance) {
        plan.sleeps[slot] = 0;
        return distance < awake_margin;
    });
    const auto in_parts = static_cast<std::size_t>(std::ranges::count(plan.sleeps, 1) -
                                                   std::ranges::count(plan.in_calm_island, 1));
    if (in_parts < std::max<std::size_t>(fewest_in_part, assembly.size() / 4))
        plan.sleeps = plan.in_calm_island;
    return plan;
}

}  // namespace

void watch_calm(Assembly& assembly, std::uint32_t slot, double gravity, double step) {
    const Body& body = assembly.bodies[slot];
    const Vec3 rim = assembly.spins[slot].rim;
    SphereDetails& sphere = assembly.details[slot];
    const double radius = body.radius;
    const double limit = calm_speed * calm_speed * gravity * radius;
    // A steady spin is no bar to sleep: nothing may be there to stop it.
    const bool calm = squared(body.velocity) < limit && squared(rim - sphere.calm_rim) < limit;
    sphere.calm = calm ? sphere.calm + step * std::sqrt(gravity / radius) / falls_to_sleep : 0;
    if (!calm) sphere.calm_rim = rim;
}

bool is_time_to_settle(Assembly& assembly) {
    const auto is_drowsy = [&](std::uint32_t slot) {
        return !assembly.is_asleep(slot) && assembly.details[slot].calm >= 1;
    };
    if (std::ranges::none_of(assembly.integrated, is_drowsy)) return false;
    const SleepPlan plan = plan_sleep(assembly);
    std::size_t falling_asleep = 0;
    for (const std::uint32_t slot : assembly.integrated) {
        if (assembly.is_asleep(slot) || !plan.sleeps[slot]) continue;
        if (plan.in_calm_island[slot]) return true;
        ++falling_asleep;
    }
    return falling_asleep > assembly.integrated.size() / 8;
}

double settle(Assembly& assembly, Vec3 gravity) {
    // Some may have been hit since the last look.
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (!assembly.is_asleep(slot)) watch_calm(assembly, slot, length(gravity), 0);
    }
    SleepPlan plan = plan_sleep(assembly);
    // Pinned spheres are a little out of balance, so their island wakes once before it sleeps.
    const auto is_left_over = [&](std::uint32_t slot) {
        return assembly.rest[slot] == Rest::pinned && plan.in_calm_island[slot];
    };
    spread(assembly, slots_where(assembly, is_left_over), [&](std::uint32_t slot, std::uint32_t) {
        assembly.details[slot].calm = 0;
        plan.sleeps[slot] = 0;
        return true;
    });

    double energy = 0;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        assembly.rest[slot] = plan.sleeps[slot] ? Rest::asleep : Rest::awake;
        if (!plan.sleeps[slot]) continue;
        assembly.loads[slot] = {-gravity};
        energy += assembly.details[slot].mass * squared(assembly.bodies[slot].velocity) / 2;
        assembly.bodies[slot].velocity = Vec3{0};
    }
    for (const NeighborPair& pair : std::span(assembly.pairs).first(assembly.sphere_pairs())) {
        if (plan.sleeps[pair.a] != plan.sleeps[pair.b])
            assembly.rest[plan.sleeps[pair.a] ? pair.a : pair.b] = Rest::pinned;
    }
    return energy;
}

void disturb(Assembly& assembly, std::span<const std::uint32_t> slots) {
    std::size_t woken = 0;
    spread(assembly, {slots.begin(), slots.end()}, [&](std::uint32_t slot, std::uint32_t distance) {
        const bool is_enough = distance > 0 && woken >= assembly.size() / spheres_for_one_woken;
        if (is_enough || !assembly.is_asleep(slot)) return false;
        assembly.rest[slot] = Rest::awake;
        assembly.details[slot].calm = distance == 0 ? 0 : patience_for_part - 1;
        ++woken;
        return true;
    });
}

}  // namespace carom::stepped
