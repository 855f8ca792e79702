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

Impact Collider::hit_sphere(Bodies& bodies, const Event& event) const {
    Flight& first = bodies.flights[event.a];
    Flight& second = bodies.flights[event.b];
    const Ball& ball_a = bodies.balls[event.a];
    const Ball& ball_b = bodies.balls[event.b];
    first.move_to(event.time, world.gravity);
    second.move_to(event.time, world.gravity);
    const Vec3 offset = second.position - first.position + Vec3(event.shift) * world.space.size;

    const bool elastic = !world.laws.any_loss() || is_too_soon(bodies, event);
    if (world.laws.any_loss())
        bodies.spinners[event.a].last_impact = bodies.spinners[event.b].last_impact = event.time;
    if (elastic) {
        const Vec3 before = second.velocity - first.velocity;
        const Vec3 impulse = normal_impulse(offset, before, ball_a.mass, ball_b.mass, 1);
        first.velocity -= impulse / ball_a.mass;
        second.velocity += impulse / ball_b.mass;
        return {offset,
                {.impulse = impulse, .velocity_sum = before + (second.velocity - first.velocity)}};
    }
    Impactor a = impactor(bodies, event.a);
    Impactor b = impactor(bodies, event.b);
    const Exchange exchange =
        collide(a, b, offset, world.laws.between(ball_a.material, ball_b.material));
    take_back(bodies, event.a, a);
    take_back(bodies, event.b, b);
    return {offset, exchange};
}

Impact Collider::hit_boundary(Bodies& bodies, const Event& event) const {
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

CAROM_HOT Impact Collider::carry_out(Bodies& bodies, const Event& event) const {
    const bool pair = event.kind == Event::Kind::pair;
    const Impact impact = pair ? hit_sphere(bodies, event) : hit_boundary(bodies, event);
    begin_flight(bodies, event.a);
    if (pair) begin_flight(bodies, event.b);
    return impact;
}

}  // namespace carom::exact
