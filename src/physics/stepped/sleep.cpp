#include "physics/stepped/sleep.hpp"

namespace carom::stepped {
namespace {

/// Over √(gravity × radius).
constexpr double calm_speed = 3e-4;
/// How long a sphere must be calm, in units of √(radius / gravity).
constexpr double falls_to_sleep = 2;

}  // namespace

void watch_calm(Grains& grains, std::uint32_t first, std::uint32_t end, double gravity,
                double step) {
    for (std::uint32_t slot = first; slot < end; ++slot) {
        if (grains.is_asleep(slot)) continue;
        const Motion& motion = grains.motions[slot];
        Grain& grain = grains.details[slot];
        const double radius = grains.places[slot].radius;
        const double limit = calm_speed * calm_speed * gravity * radius;
        // A steady spin is no bar to sleep: nothing may be there to stop it.
        const bool calm =
            squared(motion.velocity) < limit && squared(motion.rim - grain.calm_rim) < limit;
        grain.calm = calm ? grain.calm + step * std::sqrt(gravity / radius) / falls_to_sleep : 0;
        if (!calm) grain.calm_rim = motion.rim;
    }
}

bool any_drowsy(const Grains& grains) {
    for (std::uint32_t slot = 0; slot < grains.size(); ++slot) {
        if (grains.details[slot].calm >= 1 && !grains.is_asleep(slot)) return true;
    }
    return false;
}

double settle_islands(Grains& grains) {
    std::vector<bool> restless(grains.size());
    std::vector<std::uint32_t> frontier;
    const auto rouse = [&](std::uint32_t slot) {
        if (slot >= grains.size() || restless[slot]) return;
        restless[slot] = true;
        frontier.push_back(slot);
    };
    for (std::uint32_t slot = 0; slot < grains.size(); ++slot) {
        if (grains.details[slot].calm < 1) rouse(slot);
    }
    while (!frontier.empty()) {
        const std::uint32_t slot = frontier.back();
        frontier.pop_back();
        for (const std::uint32_t number : grains.pairs_at(slot)) {
            rouse(grains.pairs[number].a);
            rouse(grains.pairs[number].b);
        }
    }

    double energy = 0;
    for (std::uint32_t slot = 0; slot < grains.size(); ++slot) {
        if (restless[slot]) {
            grains.status[slot] &= supported;
            continue;
        }
        grains.status[slot] |= asleep;
        energy += grains.details[slot].mass * squared(grains.motions[slot].velocity) / 2;
        grains.motions[slot].velocity = Vec3{0};
    }
    return energy;
}

SubstepTotals sleeping_loads(const Grains& grains, const World& world) {
    SubstepTotals rates;
    for (std::size_t number = 0; number < grains.pairs.size(); ++number) {
        const NeighborPair& pair = grains.pairs[number];
        if (!grains.is_asleep(pair.a)) continue;
        const double force = grains.loads[number].normal;
        if (!grains.is_boundary(pair)) {
            rates.virial += force * (grains.places[pair.a].radius + grains.places[pair.b].radius);
        } else if (grains.boundary_of(pair, world).is_wall()) {
            rates.wall_impulse += force;
        }
    }
    return rates;
}

}  // namespace carom::stepped
