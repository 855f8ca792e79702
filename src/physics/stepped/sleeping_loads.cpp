#include "physics/stepped/sleeping_loads.hpp"

#include <utility>

#include "physics/ledger.hpp"
#include "physics/stepped/bond.hpp"
#include "physics/stepped/contact_exchange.hpp"

namespace carom::stepped {
namespace {

/// Over a sphere's weight. A load that changes by less shakes it by about the speed of calm.
constexpr double greatest_imbalance = 0.05;
/// Of all pinned spheres together, over the weight of all spheres.
constexpr double greatest_total_imbalance = 1e-3;

}  // namespace

SleepingLoads SleepingLoads::of(const Assembly& assembly, const World& world,
                                const ContactModel& model) {
    SleepingLoads sums;
    sums.boundaries.clear(world);
    std::vector<std::uint32_t> places(assembly.size());
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (assembly.rest[slot] != Rest::pinned) continue;
        places[slot] = static_cast<std::uint32_t>(sums.pinned.size());
        sums.pinned.push_back({slot, assembly.details[slot].mass * world.gravity});
    }
    for (const LastingContact& contact : assembly.contacts) {
        const NeighborPair& pair = contact.pair;
        if (!assembly.rests(pair)) continue;
        const ContactGeometry geometry(assembly, pair, world.space);
        const Spring spring = model.spring(assembly, pair, assembly.law_of(pair, world));
        const ContactForce exerted =
            force_of(contact.state, spring, geometry, assembly.law_of(pair, world));
        sums.energy += contact.state.stuck
                           ? Bond{contact.number, spring, contact.state}.energy(assembly)
                           : spring.energy(contact.state, geometry.rolling_radius);
        if (assembly.is_boundary(pair)) {
            sums.boundaries.add(assembly.ghost_of(pair), exerted.force);
        } else {
            sums.virial += outer(geometry.normal * geometry.distance, exerted.force);
        }
        for (const auto& [slot, sign] : {std::pair{pair.a, -1.0}, {pair.b, 1.0}}) {
            if (slot >= assembly.size() || assembly.rest[slot] != Rest::pinned) continue;
            Pinned& sphere = sums.pinned[places[slot]];
            sphere.force += exerted.force * sign;
            sphere.moment += cross(exerted.force, geometry.normal) * geometry.arm +
                             exerted.torque * (sign * assembly.spins[slot].inverse_radius);
        }
    }
    return sums;
}

std::vector<std::uint32_t> SleepingLoads::hold_pinned(Assembly& assembly, Vec3 gravity,
                                                      double total_mass) const {
    std::vector<std::uint32_t> disturbed;
    Vec3 total{0};
    for (const Pinned& sphere : pinned) {
        const Vec3 weight = assembly.details[sphere.slot].mass * gravity;
        const Load load = std::exchange(assembly.loads[sphere.slot], {-weight});
        const Vec3 force = sphere.force + load.force;
        total += force;
        if (squared(force) + squared(sphere.moment + load.moment) >
            squared(greatest_imbalance * weight))
            disturbed.push_back(sphere.slot);
    }
    if (squared(total) <= squared(greatest_total_imbalance * total_mass * gravity))
        return disturbed;
    disturbed.clear();
    for (const Pinned& sphere : pinned) disturbed.push_back(sphere.slot);
    return disturbed;
}

}  // namespace carom::stepped
