#pragma once

#include "physics/contact/impact_law.hpp"
#include "physics/exact/event.hpp"

namespace carom::exact {

/// What one impact did.
struct Impact {
    static constexpr std::uint32_t no_boundary = ~0U;

    Vec3 offset{0};  ///< From the centre of `a` to that of `b`, or to the surface.
    Exchange exchange;
    std::uint32_t boundary = no_boundary;
    bool is_hop = false;  ///< Of a sphere that would lie still if it could.
    /// Unless 0, the impact is an elastic pair's, and its impulse is `offset` times this.
    double strength = 0;

    [[nodiscard]] bool is_pair() const { return boundary == no_boundary; }
};

/// A sphere's flight from its last impact until a time.
[[nodiscard]] inline Leg leg_of(const Flight& flight, const Ball& ball, double until,
                                Vec3 gravity) {
    const double duration = until - flight.time;
    return {flight.position, flight.position_at(until, gravity),
            gravity * (duration * duration / 2), ball.radius, ball.material};
}
[[nodiscard]] inline Leg leg_of(const Bodies& bodies, std::uint32_t slot, double until,
                                Vec3 gravity) {
    return leg_of(bodies.flights[slot], bodies.balls[slot], until, gravity);
}

/// Gives the spheres of an event their new flights.
struct Collider {
    World world;  ///< As it is when the bodies' clocks read 0.
    /// An impact this soon after a sphere's last is elastic: Luding and McNamara's cure for
    /// inelastic collapse.
    double contact_time = 0;

    Impact carry_out(Bodies& bodies, const Event& event) const {
        Impact impact;
        carry_out(bodies, event.a, event.b, event, impact);
        return impact;
    }
    /// The same where the event's spheres are in the slots `a` and `b`.
    void carry_out(Bodies& bodies, std::uint32_t a, std::uint32_t b, const Event& event,
                   Impact& impact) const;
    /// Whether the event is too soon after an impact of its spheres to lose energy.
    [[nodiscard]] bool is_too_soon(const Bodies& bodies, const Event& event) const {
        return world.laws.any_loss() &&
               event.time - std::max(bodies.spinners[event.a].last_impact,
                                     bodies.spinners[event.b].last_impact) <
                   contact_time;
    }

private:
    void hit_elastically(Bodies& bodies, std::uint32_t a, std::uint32_t b, const Event& event,
                         Impact& impact) const;
    [[nodiscard]] Impact hit_with_losses(Bodies& bodies, const Event& event) const;
    [[nodiscard]] Impact hit_boundary(Bodies& bodies, const Event& event) const;
    [[nodiscard]] Impactor impactor(const Bodies& bodies, std::uint32_t slot) const;
    void take_back(Bodies& bodies, std::uint32_t slot, const Impactor& after) const;
    void begin_flight(Bodies& bodies, std::uint32_t slot) const;
};

}  // namespace carom::exact
