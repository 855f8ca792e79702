#include "physics/exact/collider.hpp"

#include <bit>

#include "base/hot.hpp"

namespace carom::exact {

Impactor Collider::impactor(const Bodies& bodies, std::uint32_t slot) const {
    const Flight& flight = bodies.flights[slot];
    const Ball& ball = bodies.balls[slot];
    const Vec3 rim = world.laws.any_friction() ? bodies.spinners[slot].spin * ball.radius : Vec3{0};
    return {flight.velocity, rim, ball.mass};
}

void Collider::take_back(Bodies& bodies, std::uint32_t slot, const Impactor& after) const {
    Flight& flight = bodies.flights[slot];
    flight.velocity = after.velocity;
    if (!world.laws.any_friction()) return;
    Spinner& spinner = bodies.spinners[slot];
    spinner.orientation =
        turned(spinner.orientation, spinner.spin, flight.time - spinner.turned_until);
    spinner.turned_until = flight.time;
    spinner.spin = after.rim / bodies.balls[slot].radius;
}

/// This is most of a gas's impacts.
void Collider::hit_elastically(Bodies& bodies, std::uint32_t a, std::uint32_t b, const Event& event,
                               Impact& impact) const {
    Flight& first = bodies.flights[a];
    Flight& second = bodies.flights[b];
    const double mass_a = bodies.balls[a].mass;
    const double mass_b = bodies.balls[b].mass;
    const Vec3 position_a = first.position_at(event.time, world.gravity);
    const Vec3 position_b = second.position_at(event.time, world.gravity);
    const Vec3 velocity_a = first.velocity_at(event.time, world.gravity);
    const Vec3 velocity_b = second.velocity_at(event.time, world.gravity);
    const Vec3 offset = position_b - position_a + Vec3(event.shift) * world.space.size;
    const Vec3 before = velocity_b - velocity_a;
    const double strength = normal_strength(offset, before, mass_a, mass_b, 1);
    const Vec3 impulse = offset * strength;
    for (int axis = 0; axis < 3; ++axis) {
        const double after_a = velocity_a[axis] - impulse[axis] / mass_a;
        const double after_b = velocity_b[axis] + impulse[axis] / mass_b;
        first.position[axis] = position_a[axis];
        second.position[axis] = position_b[axis];
        first.velocity[axis] = after_a;
        second.velocity[axis] = after_b;
        impact.offset[axis] = offset[axis];
        impact.exchange.impulse[axis] = impulse[axis];
        impact.exchange.velocity_sum[axis] = before[axis] + (after_b - after_a);
    }
    first.time = second.time = event.time;
    impact.exchange.dissipated = impact.exchange.added = 0;
    impact.boundary = Impact::no_boundary;
    impact.is_hop = false;
    impact.strength = strength;
}

[[gnu::noinline, gnu::flatten]] Impact Collider::hit_with_losses(Bodies& bodies,
                                                                 const Event& event) const {
    const bool is_elastic = is_too_soon(bodies, event);
    bodies.spinners[event.a].last_impact = bodies.spinners[event.b].last_impact = event.time;
    if (is_elastic) {
        Impact impact;
        hit_elastically(bodies, event.a, event.b, event, impact);
        return impact;
    }
    Flight& first = bodies.flights[event.a];
    Flight& second = bodies.flights[event.b];
    const Ball& ball_a = bodies.balls[event.a];
    const Ball& ball_b = bodies.balls[event.b];
    first.move_to(event.time, world.gravity);
    second.move_to(event.time, world.gravity);
    const Vec3 offset = second.position - first.position + Vec3(event.shift) * world.space.size;
    Impactor a = impactor(bodies, event.a);
    Impactor b = impactor(bodies, event.b);
    const Exchange exchange =
        collide(a, b, offset, world.laws.between(ball_a.material, ball_b.material));
    take_back(bodies, event.a, a);
    take_back(bodies, event.b, b);
    return {offset, exchange};
}

[[gnu::noinline, gnu::flatten]] Impact Collider::hit_boundary(Bodies& bodies,
                                                              const Event& event) const {
    Flight& flight = bodies.flights[event.a];
    const Ball& ball = bodies.balls[event.a];
    flight.move_to(event.time, world.gravity);
    const Boundary boundary = event.boundary(world);
    const Surface surface = boundary.surface(flight.position, event.time);
    Impactor sphere = impactor(bodies, event.a);
    Impact impact{.offset = surface.normal * ball.radius, .boundary = boundary.number()};

    if (const auto temperature = boundary.temperature()) {
        const Random random(world.seed, Random::thermal_wall, rank_of(flight.index, flight.impacts),
                            std::bit_cast<std::uint64_t>(event.time));
        impact.exchange = thermalize(sphere, surface, *temperature, world.space.dimensions, random);
    } else if (world.laws.any_loss()) {
        ContactLaw law = boundary.law(ball.material);
        if (is_too_soon(bodies, event))
            law = {.friction = law.friction, .tangential_restitution = law.tangential_restitution};
        // A wall alone brings collapse only if it presses, and then the sphere ends up in tiny
        // hops. Obstacles can form a wedge, which brings it as a row of spheres does.
        const double weight = std::max(0.0, dot(surface.normal, world.gravity));
        if (weight > 0 || dot(surface.velocity, surface.normal) < 0 || !boundary.is_wall())
            bodies.spinners[event.a].last_impact = event.time;
        impact.exchange = bounce(sphere, surface, law, 0.45 * weight * contact_time);
        impact.is_hop = -dot(sphere.velocity, surface.normal) < weight * contact_time && weight > 0;
    } else {
        impact.exchange = bounce(sphere, surface, {});
    }
    take_back(bodies, event.a, sphere);
    return impact;
}

void Collider::begin_flight(Bodies& bodies, std::uint32_t slot) const {
    ++bodies.flights[slot].impacts;
    if (any(world.space.periodic))
        bodies.balls[slot].image += world.space.wrap(bodies.flights[slot].position);
}

CAROM_HOT void Collider::carry_out(Bodies& bodies, std::uint32_t a, std::uint32_t b,
                                   const Event& event, Impact& impact) const {
    const bool is_pair = event.kind == Event::Kind::pair;
    if (is_pair && !world.laws.any_loss()) {
        hit_elastically(bodies, a, b, event, impact);
    } else {
        Event moved = event;
        moved.a = a;
        moved.b = is_pair ? b : a;
        impact = is_pair ? hit_with_losses(bodies, moved) : hit_boundary(bodies, moved);
    }
    begin_flight(bodies, a);
    if (is_pair) begin_flight(bodies, b);
}

}  // namespace carom::exact
