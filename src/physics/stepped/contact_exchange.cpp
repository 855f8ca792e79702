#include "physics/stepped/contact_exchange.hpp"

#include "physics/stepped/bond.hpp"
#include "physics/stepped/seams.hpp"

namespace carom::stepped {
namespace {

/// In diameters. Spheres that were put down this close are meant to touch.
constexpr double touching_gap = 1e-9;

Vec3 no_longer_than(Vec3 vector, double limit) {
    const double size = length(vector);
    return size > limit ? vector * (limit / size) : vector;
}

/// What the dashpots against sliding and rolling add.
ContactForce damping_of(const Spring& spring, const ContactGeometry& geometry, bool stuck) {
    const double rolling = spring.shear_damping() * (stuck ? bending_ratio / shear_ratio : 1) *
                           geometry.rolling_radius * geometry.rolling_radius;
    return {-geometry.slip * spring.shear_damping(), -geometry.rolling * rolling};
}

/// The pair of a saved contact, and whether its sphere is that pair's `a`.
std::optional<std::pair<std::uint32_t, bool>> find_pair(const Contact& contact, std::uint32_t slot,
                                                        const Assembly& assembly,
                                                        const World& world) {
    std::optional<std::pair<std::uint32_t, bool>> best;
    double least_miss = HUGE_VAL;
    for (const std::uint32_t number : assembly.pairs_at(slot)) {
        const NeighborPair& pair = assembly.pairs[number];
        const bool is_first = pair.a == slot;
        const Partner other = is_first
                                  ? assembly.partner_in(pair, world)
                                  : Partner{Partner::Kind::sphere, assembly.details[pair.a].row};
        // Across periodic sides, a sphere can have several pairs with one other.
        const Vec3 offset = assembly.offset_of(pair, world.space);
        if (other != contact.other || dot(is_first ? offset : -offset, contact.normal) <= 0)
            continue;
        if (!assembly.is_boundary(pair)) return {{number, is_first}};
        // And it has one with each part of an obstacle.
        const double miss =
            squared(offset - contact.normal * (assembly.bodies[slot].radius - contact.overlap));
        if (miss >= least_miss) continue;
        least_miss = miss;
        best = {number, true};
    }
    return best;
}

void fit(ContactState& state, const Spring& spring, double overlap, bool sticks) {
    // The contact solver keeps it in a float.
    const double rounding = 1e-6 * std::abs(overlap) + 1e-11 / spring.inverse_diameter;
    if (!sticks && state.overlap != 0 && std::abs(overlap - state.overlap) < rounding)
        overlap = state.overlap;
    if (sticks) {
        const double hard = std::copysign(spring.hard_force(std::abs(overlap), 0), overlap);
        state.rest_overlap = overlap - (state.normal - hard) / spring.stiffness;
        if (hard != 0 && overlap > 0)
            state.rest_overlap = spring.rest_overlap_for(overlap, state.normal);
    } else if (std::abs(spring.force(overlap, state.rest_overlap) - state.normal) >
               1e-6 * state.normal) {
        state.rest_overlap = spring.rest_overlap_for(overlap, state.normal);
    }
    state.overlap = overlap;
    state.stuck = sticks;
}

}  // namespace

ContactForce force_of(const ContactState& state, const Spring& spring,
                      const ContactGeometry& geometry, const ContactLaw& law) {
    const ContactForce damping = damping_of(spring, geometry, state.stuck);
    double normal = state.normal;
    if (!state.stuck && normal > 0) {
        // The last evaluation saw the velocities of half a substep ago.
        normal =
            std::max(0.0, spring.force(state.overlap, state.rest_overlap) + state.viscous +
                              spring.damping_ratio * spring.critical_damping * geometry.closing);
    }
    Vec3 gripping = state.shear + damping.force;
    Vec3 torque = state.torque + damping.torque;
    if (!state.stuck) {
        gripping = no_longer_than(gripping, law.friction * normal);
        torque = no_longer_than(torque, law.rolling_friction * geometry.rolling_radius * normal);
    }
    return {geometry.normal * normal + gripping, torque};
}

std::vector<Contact> published(std::span<const LastingContact> contacts, const Assembly& assembly,
                               const World& world, const ContactModel& model) {
    std::vector<Contact> result;
    for (const LastingContact& contact : contacts) {
        if (contact.state.normal == 0 && !contact.state.stuck) continue;
        const NeighborPair& pair = contact.pair;
        const Particle sphere =
            assembly.particle(pair.a, assembly.bodies[pair.a].position, world.space);
        const ContactGeometry geometry(assembly, pair, world.space);
        const ContactLaw& law = assembly.law_of(pair, world);
        const auto [force, torque] =
            force_of(contact.state, model.spring(assembly, pair, law), geometry, law);
        result.push_back({sphere.id, assembly.partner_in(pair, world),
                          sphere.position + geometry.normal * (sphere.radius * geometry.arm),
                          geometry.normal, geometry.overlap, 0.0 - force, 0.0 - torque,
                          contact.state.stuck});
    }
    return result;
}

void restore_contacts(std::span<const Contact> saved, Assembly& assembly, const World& world,
                      const ContactModel& model) {
    std::vector<std::uint32_t> slots(assembly.size());
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot)
        slots[assembly.details[slot].row] = slot;
    std::vector<bool> taken(assembly.pairs.size());
    for (const Contact& contact : saved) {
        const auto found = find_pair(contact, slots[contact.id], assembly, world);
        if (!found || taken[found->first]) continue;
        const auto [number, is_first] = *found;
        const NeighborPair& pair = assembly.pairs[number];
        const ContactLaw& law = assembly.law_of(pair, world);
        const ContactGeometry geometry(assembly, pair, world.space);
        const Spring spring = model.spring(assembly, pair, law);
        // Spheres that were moved since the state was saved have left their contacts behind.
        if (std::abs(geometry.overlap - contact.overlap) * spring.inverse_diameter > 1e-4) continue;
        taken[number] = true;

        const double sign = is_first ? -1 : 1;
        const double pressing = dot(contact.force, geometry.normal) * sign;
        const double held =
            pressing - spring.damping_ratio * spring.critical_damping * geometry.closing;
        assembly.append_contact(number, assembly.contacts) = {
            .normal = law.stick ? held : std::max(held, 0.0),
            .shear = contact.force * sign - geometry.normal * pressing,
            .torque = contact.torque * sign};
    }
}

void fit_contacts(Assembly& assembly, const World& world, const ContactModel& model) {
    std::vector<bool> lasting(assembly.pairs.size());
    std::vector<bool> held(assembly.size());
    for (LastingContact& contact : assembly.contacts) {
        const ContactLaw& law = assembly.law_of(contact.pair, world);
        fit(contact.state, model.spring(assembly, contact.pair, law),
            ContactGeometry(assembly, contact.pair, world.space).overlap, law.stick);
        lasting[contact.number] = held[contact.pair.a] = true;
        if (!assembly.is_boundary(contact.pair)) held[contact.pair.b] = true;
    }
    const auto surface_of = [&](const NeighborPair& pair) {
        return assembly.ghost_of(pair).surface;
    };
    for (std::uint32_t number = 0; number < assembly.pairs.size(); ++number) {
        const NeighborPair& pair = assembly.pairs[number];
        if (lasting[number]) continue;
        const ContactGeometry geometry(assembly, pair, world.space);
        if (geometry.overlap < -touching_gap * 2 * assembly.bodies[pair.a].radius) continue;
        const bool on_boundary = assembly.is_boundary(pair);
        if (on_boundary && find_cover(assembly, number, surface_of)) continue;
        const ContactLaw& law = assembly.law_of(pair, world);
        const Spring spring = model.spring(assembly, pair, law);
        const bool is_still = std::abs(geometry.closing) < 1e-3 * model.gentle_speed();
        const bool is_pressed = geometry.overlap * spring.inverse_diameter > touching_gap;

        ContactState state;
        if (on_boundary && is_still && !is_pressed && !held[pair.a]) {
            state.normal =
                std::max(0.0, assembly.details[pair.a].mass * dot(world.gravity, geometry.normal));
            held[pair.a] = state.normal > 0;
        }
        if (!is_pressed && state.normal == 0 && !law.stick) continue;
        fit(state, spring, geometry.overlap, law.stick);
        assembly.append_contact(number, assembly.contacts) = state;
    }
}

}  // namespace carom::stepped
