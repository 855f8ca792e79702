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

void SleepingLoads::update(Assembly& assembly, const World& world, const ContactModel& model) {
    // While a border moves through a pile, only the contacts that cross it are added or taken away.
    const bool starts_anew = pinned.empty() || std::ranges::count(assembly.rest, Rest::pinned) == 0;
    if (starts_anew) {
        *this = {};
        boundaries.clear(world);
    }
    pinned.clear();
    std::vector<std::uint32_t> places(assembly.size());
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (assembly.rest[slot] != Rest::pinned) continue;
        places[slot] = static_cast<std::uint32_t>(pinned.size());
        pinned.push_back({slot, assembly.details[slot].mass * world.gravity});
    }
    const auto is_pinned = [&](std::uint32_t slot) {
        return slot < assembly.size() && assembly.rest[slot] == Rest::pinned;
    };
    for (LastingContact& contact : assembly.contacts) {
        const NeighborPair& pair = contact.pair;
        const bool rests = assembly.rests(pair);
        const bool was_summed = std::exchange(contact.is_summed, rests) && !starts_anew;
        if (rests == was_summed && !(rests && (is_pinned(pair.a) || is_pinned(pair.b)))) continue;

        const ContactGeometry geometry(assembly, pair, world.space);
        const Spring spring = model.spring(assembly, pair, assembly.law_of(pair, world));
        const ContactForce exerted =
            force_of(contact.state, spring, geometry, assembly.law_of(pair, world));
        const double change = rests == was_summed ? 0 : rests ? 1 : -1;
        energy += change * (contact.state.stuck
                                ? Bond{contact.number, spring, contact.state}.energy(assembly)
                                : spring.energy(contact.state, geometry.rolling_radius));
        if (assembly.is_boundary(pair)) {
            boundaries.add(assembly.ghost_of(pair), exerted.force * change);
        } else {
            virial += outer(geometry.normal * geometry.distance, exerted.force * change);
        }
        for (const auto& [slot, sign] : {std::pair{pair.a, -1.0}, {pair.b, 1.0}}) {
            if (!rests || !is_pinned(slot)) continue;
            Pinned& sphere = pinned[places[slot]];
            sphere.force += exerted.force * sign;
            sphere.moment += cross(exerted.force, geometry.normal) * geometry.arm +
                             exerted.torque * (sign * assembly.spins[slot].inverse_radius);
        }
    }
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
