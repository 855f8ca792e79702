#include "physics/exact/prediction.hpp"

namespace carom::exact {

[[gnu::noinline]] Event wall_event(const Bodies& bodies, std::uint32_t slot, const World& world) {
    const Flight& flight = bodies.flights[slot];
    Event event = lone_event(Event::Kind::wall, bodies, slot, never);
    for (std::uint32_t number = 0; number < Wall::count; ++number) {
        const Wall wall = world.wall(number);
        if (!world.space.has_walls(wall.axis)) continue;
        const double time = flight.time + wall.approach(flight.position, bodies.balls[slot].radius,
                                                        flight.velocity, world.gravity, flight.time)
                                              .wait;
        if (time < event.time) {
            event.time = time;
            event.rank = rank_of(flight.index, Event::first_boundary + number);
        }
    }
    return event;
}

[[gnu::noinline]] Event obstacle_event(const Bodies& bodies, std::uint32_t slot,
                                       const ObstacleCopy& copy, const World& world, double end) {
    const Flight& flight = bodies.flights[slot];
    double wait = world.obstacles
                      .approach(copy, {flight.position, bodies.balls[slot].radius}, flight.velocity,
                                Vec3{0}, 2 * (end - flight.time))
                      .wait;
    // In a crease, the last hair's breadth decides which face it hits, so rounding must not lose
    // it.
    if (wait > 0 && wait != never && !is_convex(world.obstacles.form(copy.number))) {
        const double speed = largest_part(flight.velocity);
        wait = std::max(wait, 0x1p-50 * (flight.time + largest_part(flight.position) / speed));
    }
    Event event = lone_event(Event::Kind::obstacle, bodies, slot, flight.time + wait);
    event.rank = rank_of(flight.index, Event::first_boundary + Wall::count + copy.number);
    event.shift = copy.shift;
    return event;
}

}  // namespace carom::exact
