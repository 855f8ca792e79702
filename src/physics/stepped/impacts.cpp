#include "physics/stepped/impacts.hpp"

#include <bit>

#include "physics/contact/impact_law.hpp"

namespace carom::stepped {
namespace {

/// Carries impacts out.
struct Collider {
    Assembly& assembly;
    const World& world;
    Substep& substep;
    std::span<Vec3> boundary_impulses;
    ImpactTotals totals;

    void carry_out(const ImpactEvent& event, ContactListener& listener) {
        const NeighborPair& pair = assembly.pairs[event.pair];
        ContactLaw law = assembly.law_of(pair, world);
        if (event.kind == ImpactEvent::Kind::dead_stop) law.restitution = 0;
        const double now = event.time;
        listener.before_impact(pair, now);
        const Impactor before_a = impactor(pair.a, now);
        Impactor a = before_a;
        Exchange exchange;
        Vec3 offset;
        if (assembly.is_boundary(pair)) {
            const Boundary boundary = assembly.boundary_of(pair, world);
            const Surface surface =
                boundary.surface(assembly.position_after(pair.a, now, world.gravity), now);
            offset = surface.normal;
            if (const auto temperature = boundary.temperature(); temperature && !law.stick) {
                const std::uint64_t who =
                    std::uint64_t{assembly.details[pair.a].row} << 32U | event.hits;
                const Random random(world.seed, Random::thermal_wall, who,
                                    std::bit_cast<std::uint64_t>(substep.time));
                exchange = thermalize(a, surface, *temperature, world.space.dimensions, random);
            } else {
                exchange = bounce(a, surface, law);
            }
            if (boundary.is_wall()) totals.wall_impulse += dot(exchange.impulse, surface.normal);
            if (boundary.number() == Wall::x_high) totals.piston_impulse += exchange.impulse.x;
            boundary_impulses[boundary.number()] += exchange.impulse;
            if (boundary.drive())
                totals.add_drive_work(boundary.number(), -dot(exchange.impulse, surface.velocity));
            ++totals.wall_collisions;
        } else {
            const Impactor before_b = impactor(pair.b, now);
            Impactor b = before_b;
            offset = assembly.offset_of(pair, world.space) +
                     (assembly.bodies[pair.b].velocity - assembly.bodies[pair.a].velocity) * now;
            exchange = collide(a, b, offset, law);
            redirect(pair.b, before_b, b, now);
            totals.virial += outer(offset, exchange.impulse);
            ++totals.collisions;
        }
        redirect(pair.a, before_a, a, now);
        totals.dissipated += exchange.dissipated;
        totals.added += exchange.added;
        listener.after_impact(pair, now, offset, exchange.impulse);
    }

    /// The sphere flies as if its lasting contacts had already acted for half of the substep. The
    /// impact must see it as it really moves.
    [[nodiscard]] Impactor impactor(std::uint32_t slot, double now) const {
        const Load& load = assembly.loads[slot];
        const double since_middle = now - substep.planned / 2;
        return {assembly.bodies[slot].velocity + world.gravity * now + load.force * since_middle,
                assembly.spins[slot].rim + load.moment * since_middle, assembly.details[slot].mass};
    }

    void redirect(std::uint32_t slot, const Impactor& before, const Impactor& after, double now) {
        Body& body = assembly.bodies[slot];
        const Load& load = assembly.loads[slot];
        const Vec3 change = after.velocity - before.velocity;
        const Vec3 rim_change = after.rim - before.rim;
        body.position -= change * now;
        body.velocity += change;
        assembly.spins[slot].rim += rim_change;
        const double power =
            after.mass * (dot(load.force, change) + rim_inertia * dot(load.moment, rim_change));
        totals.power += power;
        totals.timed_power += power * now;

        const Skin& skin = assembly.skins[slot];
        const Vec3 end = assembly.position_after(slot, substep.duration, world.gravity);
        if (squared(end - skin.center) <= skin.radius * skin.radius) return;
        const double speed = length(body.velocity) + length(world.gravity) * substep.duration;
        const double room =
            skin.radius - distance(assembly.position_after(slot, now, world.gravity), skin.center);
        substep.duration =
            std::min(substep.duration, now + std::max(room, 1e-3 * skin.radius) / speed);
    }
};

/// Starts fetching what the events after this one will need, each link of the chain a few events
/// before the next. In a large pile, every link would otherwise wait for memory.
void look_ahead(const ImpactQueue& queue, const Assembly& assembly, const FloatBodies& flights,
                std::span<const std::uint32_t> hits) {
    prefetch(&assembly.pairs[queue.pair_ahead(10)]);
    const auto for_spheres_ahead = [&](std::size_t ahead, auto visit) {
        const NeighborPair& pair = assembly.pairs[queue.pair_ahead(ahead)];
        visit(pair.a);
        visit(assembly.is_boundary(pair) ? pair.a : pair.b);
    };
    for_spheres_ahead(7, [&](std::uint32_t slot) {
        prefetch(&hits[slot]);
        prefetch(&assembly.first_pair[slot]);
        prefetch(&assembly.bodies[slot]);
        prefetch(&assembly.spins[slot]);
        prefetch(&assembly.loads[slot]);
        prefetch(&assembly.skins[slot]);
        prefetch(&assembly.details[slot]);
        prefetch(flights.bodies() + slot);
    });
    for_spheres_ahead(4, [&](std::uint32_t slot) {
        prefetch(&assembly.pairs_at(slot).front());
        prefetch(&assembly.pairs_at(slot).back());
    });
    for_spheres_ahead(2, [&](std::uint32_t slot) {
        for (const std::uint32_t number : assembly.pairs_at(slot))
            prefetch(&assembly.pairs[number]);
    });
}

}  // namespace

ImpactTotals Impacts::resolve(Assembly& assembly, FloatBodies& flights, ContactSolver& contacts,
                              const World& world, const ContactModel& model, Substep& substep,
                              const Workers& workers, ContactListener& listener,
                              std::span<Vec3> boundary_impulses) {
    hits_.resize(assembly.bodies.size());
    const ImpactPredictor predictor(assembly, contacts, world, model, substep, flights, hits_);
    const FloatBodies::Writer writer = flights.writer();
    Collider collider{assembly, world, substep, boundary_impulses};
    predicted_.clear();
    predictor.predict_all(shortlist_, workers, predicted_);
    queue_.begin(predicted_, substep.duration);

    while (!queue_.empty()) {
        if (queue_.is_next_foreseen()) look_ahead(queue_, assembly, flights, hits_);
        const ImpactEvent event = queue_.pop();
        if (event.time >= substep.duration) break;
        const NeighborPair& pair = assembly.pairs[event.pair];
        if (event.hits != predictor.hits_of(pair)) continue;
        if (event.kind == ImpactEvent::Kind::touch) {
            substep.duration = std::min(substep.duration, event.latest_end);
            if (event.time < substep.duration)
                contacts.begin_contact(event.pair, assembly, world, model);
            continue;
        }
        collider.carry_out(event, listener);
        if (event.kind == ImpactEvent::Kind::dead_stop && assembly.law_of(pair, world).stick) {
            contacts.begin_contact(event.pair, assembly, world, model);
            substep.duration = std::min(substep.duration, event.time + substep.stable);
        }
        for (const std::uint32_t slot : {pair.a, pair.b}) {
            if (slot >= assembly.size()) continue;
            if (hits_[slot]++ == 0) slots_hit_.push_back(slot);
            flights.allow_for(writer.copy(slot, assembly.bodies[slot], assembly.spins[slot]));
        }
        predicted_.clear();
        predictor.predict_after(pair, event.time, predicted_);
        for (const ImpactEvent& next : predicted_) queue_.push(next);
    }
    for (const std::uint32_t slot : slots_hit_) hits_[slot] = 0;
    shortlist_.note_hits(slots_hit_);
    // A part of the kick will be taken back.
    if (substep.duration < substep.planned) shortlist_.expire();
    slots_hit_.clear();
    return collider.totals;
}

}  // namespace carom::stepped
