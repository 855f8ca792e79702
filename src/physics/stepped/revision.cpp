#include "physics/stepped/revision.hpp"

#include "physics/neighbors/bodies.hpp"

namespace carom::stepped {
namespace {

constexpr std::uint32_t gone = ~0U;

void wake(Assembly& assembly, std::uint32_t slot) {
    if (slot == gone) return;
    assembly.details[slot].calm = 0;
    assembly.rest[slot] = Rest::awake;
}

/// For each slot of `before`, where its contacts go.
std::vector<std::uint32_t> take_spheres(const Assembly& before, const Snapshot& state,
                                        const Revision& revision, Assembly& assembly) {
    std::vector<std::uint32_t> old_slots(before.size());
    for (std::uint32_t slot = 0; slot < before.size(); ++slot)
        old_slots[before.details[slot].row] = slot;
    std::vector<std::uint32_t> new_slots(before.size(), gone);
    for (std::uint32_t row = 0; row < state.spheres.size(); ++row) {
        append_sphere(assembly, state.spheres[row], state.time);
        const Revision::Sphere& entry = revision.spheres[row];
        if (entry.moved) continue;
        const std::uint32_t old = old_slots[*entry.row_before];
        new_slots[old] = row;
        // Its pairs count periods from where it is here, which need not be in the box.
        assembly.bodies[row].position = before.bodies[old].position;
        assembly.details[row].image = before.details[old].image;
        if (entry.changed) continue;
        assembly.details[row] = before.details[old];
        assembly.details[row].row = row;
        assembly.spins[row] = before.spins[old];
        assembly.rest[row] = before.rest[old];
        if (revision.new_rules) wake(assembly, row);
    }
    return new_slots;
}

}  // namespace

void append_sphere(Assembly& assembly, const Particle& sphere, double time) {
    const std::uint32_t slot = assembly.size();
    assembly.details.push_back(
        {sphere.mass, slot, sphere.material, sphere.image, sphere.orientation, time});
    assembly.bodies.insert(assembly.bodies.begin() + slot,
                           {sphere.position, sphere.radius, sphere.velocity, 1 / sphere.mass});
    assembly.spins.insert(assembly.spins.begin() + slot,
                          {sphere.spin * sphere.radius, 1 / sphere.radius});
    assembly.loads.insert(assembly.loads.begin() + slot, Load{});
    assembly.skins.push_back({sphere.position});
    assembly.rest.push_back(Rest::awake);
}

Assembly revised(const Assembly& before, const Snapshot& state, const Revision& revision) {
    Assembly assembly;
    const std::vector<std::uint32_t> new_slots = take_spheres(before, state, revision, assembly);
    for (const NeighborPair& pair : std::span(before.pairs).first(before.sphere_pairs())) {
        const auto [kept, other] = std::minmax(new_slots[pair.a], new_slots[pair.b]);
        if (other == gone) wake(assembly, kept);
    }
    for (LastingContact contact : before.contacts) {
        contact.pair.a = new_slots[contact.pair.a];
        if (contact.boundary == LastingContact::no_boundary) {
            contact.pair.b = new_slots[contact.pair.b];
        } else if (contact.boundary >= Wall::count) {
            const std::vector<std::uint32_t>& kept = revision.obstacles_kept;
            const auto obstacle = std::ranges::find(kept, contact.boundary - Wall::count);
            if (obstacle == kept.end()) continue;
            contact.boundary = Wall::count + static_cast<std::uint32_t>(obstacle - kept.begin());
        }
        if (contact.pair.a != gone && contact.pair.b != gone) assembly.contacts.push_back(contact);
    }
    return assembly;
}

std::vector<Particle> exchange_spheres(Assembly& assembly, const Removal& removal,
                                       std::span<const Particle> entering, const Space& space,
                                       double time) {
    std::vector<Particle> left(removal.size());
    std::vector<std::uint32_t> kept;
    std::vector<std::uint32_t> new_slots(assembly.size(), gone);
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        std::uint32_t& row = assembly.details[slot].row;
        if (const auto after = removal.row_after(row)) {
            row = *after;
            new_slots[slot] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(slot);
            continue;
        }
        left[removal.count_before(row)] =
            assembly.particle(slot, assembly.bodies[slot].position, space);
        for (const std::uint32_t number : assembly.pairs_at(slot)) {
            const NeighborPair& pair = assembly.pairs[number];
            if (!assembly.is_boundary(pair)) wake(assembly, pair.other_than(slot));
        }
    }
    for (LastingContact& contact : assembly.contacts) {
        contact.pair.a = new_slots[contact.pair.a];
        if (contact.boundary == LastingContact::no_boundary)
            contact.pair.b = new_slots[contact.pair.b];
    }
    std::erase_if(assembly.contacts, [](const LastingContact& contact) {
        return contact.pair.a == gone || contact.pair.b == gone;
    });
    keep_at(kept, assembly.bodies);
    keep_at(kept, assembly.spins);
    keep_at(kept, assembly.loads);
    keep_at(kept, assembly.skins);
    keep_at(kept, assembly.details);
    keep_at(kept, assembly.rest);
    for (const Particle& sphere : entering) append_sphere(assembly, sphere, time);
    if (assembly.size() == 0) assembly = {};
    return left;
}

}  // namespace carom::stepped
