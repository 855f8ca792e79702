#include "physics/stepped/sleep.hpp"

namespace carom::stepped {
namespace {

/// Over √(gravity × radius).
constexpr double calm_speed = 3e-4;
/// How long a sphere must be calm, in units of √(radius / gravity).
constexpr double falls_to_sleep = 2;

bool any_drowsy(const Assembly& assembly) {
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (assembly.details[slot].calm >= 1 && !assembly.is_asleep(slot)) return true;
    }
    return false;
}

/// By slot, whether any sphere of its island has not been calm for long enough.
std::vector<bool> find_restless(const Assembly& assembly) {
    std::vector<bool> restless(assembly.size());
    std::vector<std::uint32_t> frontier;
    const auto rouse = [&](std::uint32_t slot) {
        if (slot >= assembly.size() || restless[slot]) return;
        restless[slot] = true;
        frontier.push_back(slot);
    };
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (assembly.details[slot].calm < 1) rouse(slot);
    }
    while (!frontier.empty()) {
        const std::uint32_t slot = frontier.back();
        frontier.pop_back();
        for (const std::uint32_t number : assembly.pairs_at(slot)) {
            rouse(assembly.pairs[number].a);
            rouse(assembly.pairs[number].b);
        }
    }
    return restless;
}

}  // namespace

void watch_calm(Assembly& assembly, std::uint32_t first, std::uint32_t end, double gravity,
                double step) {
    for (std::uint32_t slot = first; slot < end; ++slot) {
        if (assembly.is_asleep(slot)) continue;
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
}

bool any_island_drowsy(const Assembly& assembly) {
    if (!any_drowsy(assembly)) return false;
    const std::vector<bool> restless = find_restless(assembly);
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (!restless[slot] && !assembly.is_asleep(slot)) return true;
    }
    return false;
}

double settle_islands(Assembly& assembly, Vec3 gravity) {
    const std::vector<bool> restless = find_restless(assembly);
    double energy = 0;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        assembly.asleep[slot] = restless[slot] ? 0 : 1;
        if (restless[slot]) continue;
        assembly.loads[slot] = {-gravity};
        energy += assembly.details[slot].mass * squared(assembly.bodies[slot].velocity) / 2;
        assembly.bodies[slot].velocity = Vec3{0};
    }
    return energy;
}

}  // namespace carom::stepped
