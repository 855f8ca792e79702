#pragma once

#include "physics/contact/contact_time.hpp"
#include "physics/exact/candidate.hpp"
#include "physics/world.hpp"

// When events happen. Each time depends on nothing but the stored flights of the spheres.

namespace carom::exact {

/// When two spheres come to be `reach` apart, if the second is moved by `shift` periods. Every step
/// is exactly antisymmetric, so it does not matter which is the first.
[[nodiscard]] inline double pair_time(const Flight& first, const Flight& second, double reach,
                                      glm::ivec3 shift, const World& world) {
    const double from = std::max(first.time, second.time);
    const Vec3 periods = Vec3(shift) * world.space.size;
    const Vec3 gravity = world.gravity;
    if (gravity == Vec3{0}) {
        const Vec3 offset = (second.position + (from - second.time) * second.velocity) -
                            (first.position + (from - first.time) * first.velocity) + periods;
        return from + time_to_contact(offset, first.velocity, second.velocity, reach);
    }
    const Vec3 offset =
        second.position_at(from, gravity) - first.position_at(from, gravity) + periods;
    return from + time_to_contact(offset, first.velocity_at(from, gravity),
                                  second.velocity_at(from, gravity), reach);
}

/// The sphere with the lower index is its `a`. A branch on that could not be foreseen.
inline void write_pair_event(const Bodies& bodies, const Candidate& pair, Event& event) {
    const int swaps = bodies.flights[pair.b].index < bodies.flights[pair.a].index ? 1 : 0;
    event.time = pair.time;
    event.a = pair.a + swaps * (pair.b - pair.a);
    event.b = pair.a + pair.b - event.a;
    event.rank = rank_of(bodies.flights[event.a].index, bodies.flights[event.b].index);
    event.impacts_a = bodies.flights[event.a].impacts;
    event.impacts_b = bodies.flights[event.b].impacts;
    for (int axis = 0; axis < 3; ++axis) event.shift[axis] = pair.shift[axis] * (1 - 2 * swaps);
    event.kind = Event::Kind::pair;
}

/// An event of one sphere, still without a rank.
[[nodiscard]] inline Event lone_event(Event::Kind kind, const Bodies& bodies, std::uint32_t slot,
                                      double time) {
    const std::uint32_t impacts = bodies.flights[slot].impacts;
    return {.time = time,
            .a = slot,
            .b = slot,
            .impacts_a = impacts,
            .impacts_b = impacts,
            .kind = kind};
}

/// The sphere's first impact on any wall. Its time may be `never`.
[[nodiscard]] Event wall_event(const Bodies& bodies, std::uint32_t slot, const World& world);

/// Likewise on an obstacle. One after `end` may be missed.
[[nodiscard]] Event obstacle_event(const Bodies& bodies, std::uint32_t slot,
                                   const ObstacleCopy& copy, const World& world, double end);

}  // namespace carom::exact
