#include "physics/stepped/integrator.hpp"

#include "base/hot.hpp"

namespace carom::stepped {
namespace {

using Slots = std::span<const std::uint32_t>;

Slots slots_from(const Assembly& assembly, std::size_t first, std::size_t end) {
    return Slots(assembly.integrated).subspan(first, end - first);
}

CAROM_HOT Floats kick_slots(Assembly& assembly, double kick, const FloatBodies::Writer& shared,
                            Slots slots) {
    Body* const bodies = assembly.bodies.data();
    Spin* const spins = assembly.spins.data();
    const Load* const loads = assembly.loads.data();
    const Quad time{kick, kick, kick, 0};
    const FloatBodies::Writer writer = shared;
    Floats top_squares{};
    for (const std::uint32_t slot : slots) {
        quad(bodies[slot].velocity) += quad(loads[slot].force) * time;
        quad(spins[slot].rim) += quad(loads[slot].moment) * time;
        top_squares = greater(writer.copy(slot, bodies[slot], spins[slot]), top_squares);
    }
    return top_squares;
}

CAROM_HOT void fly_slots(Assembly& assembly, Vec3 gravity, double duration, Slots slots) {
    Body* const bodies = assembly.bodies.data();
    Load* const loads = assembly.loads.data();
    const Quad time{duration, duration, duration, 0};
    const Quad fall = Quad{gravity.x, gravity.y, gravity.z, 0} * duration;
    for (const std::uint32_t slot : slots) {
        Quad& velocity = quad(bodies[slot].velocity);
        quad(bodies[slot].position) += (velocity + fall / 2) * time;
        velocity += fall;
        quad(loads[slot].force) = quad(loads[slot].moment) = Quad{};
    }
}

/// The sums behind a `MotionSummary`. Each loop keeps so few that they stay in registers.
struct MotionSums {
    Quad linear{};
    Quad quadratic{};
    Quad momentum{};
    Quad own_flux{};    // xx, yy, zz.
    Quad mixed_flux{};  // xy, yz, zx.
    Quad greatest_force{};
    Quad greatest_moment{};
    // Their ratio is a mean that leans toward the stiffest spheres, without following a single one.
    Quad cubes{};
    Quad fourth_powers{};
    double excess = -1;

    /// Turns the loads into accelerations, and gives them.
    void kick(Assembly& assembly, Vec3 gravity, double duration, Slots slots) {
        Body* const bodies = assembly.bodies.data();
        Spin* const spins = assembly.spins.data();
        Load* const loads = assembly.loads.data();
        const Quad time{duration, duration, duration, 0};
        const Quad pull{gravity.x, gravity.y, gravity.z, 0};
        const Quad rounding = pull * pull * 1e-13;
        MotionSums sums = *this;
        for (const std::uint32_t slot : slots) {
            const double inverse_mass = bodies[slot].inverse_mass;
            const Quad force = quad(loads[slot].force);
            const Quad moment = quad(loads[slot].moment);
            Quad acceleration = force * inverse_mass;
            const Quad turning = moment * (1 / rim_inertia) * inverse_mass;
            // A force that holds a sphere's weight to within a float's rounding holds it exactly.
            const Quad net = acceleration + pull;
            acceleration = net * net < rounding ? -pull : acceleration;
            quad(loads[slot].force) = acceleration;
            quad(loads[slot].moment) = turning;
            const Quad velocity = quad(bodies[slot].velocity) += acceleration * time;
            const Quad rim = quad(spins[slot].rim) += turning * time;
            sums.linear += force * velocity + moment * rim;
            sums.quadratic += force * acceleration + moment * turning;
            sums.greatest_moment = turning > sums.greatest_moment ? turning : sums.greatest_moment;
        }
        *this = sums;
    }

    void add_motion(const Assembly& assembly, Vec3 gravity, double next, Slots slots) {
        const Quad fall = Quad{gravity.x, gravity.y, gravity.z, 0} * (next * next / 2);
        MotionSums sums = *this;
        for (const std::uint32_t slot : slots) {
            const Body& body = assembly.bodies[slot];
            const Skin& skin = assembly.skins[slot];
            const Quad acceleration = quad(assembly.loads[slot].force);
            const Quad velocity = quad(body.velocity);
            const Quad carried = velocity * (1 / body.inverse_mass);
            sums.momentum += carried;
            sums.own_flux += carried * velocity;
            sums.mixed_flux += carried * __builtin_shufflevector(velocity, velocity, 1, 2, 0, 3);
            const Quad pushed = acceleration * (next * next / 2);
            const Quad strayed =
                (quad(body.position) - quad(skin.center)) + (velocity * next + (pushed + fall));
            const double usable = usable_skin * skin.radius;
            sums.excess = std::max(sums.excess, sum_of_three(strayed * strayed) - usable * usable);
            const Quad square = pushed * pushed;
            sums.cubes += square * pushed;
            sums.fourth_powers += square * square;
            sums.greatest_force =
                acceleration > sums.greatest_force ? acceleration : sums.greatest_force;
        }
        *this = sums;
    }

    [[nodiscard]] MotionSummary summary(double next) const {
        const Quad& own = own_flux;
        const Quad& mixed = mixed_flux;
        return {
            {sum_of_three(linear), sum_of_three(quadratic)},
            first_three(momentum),
            {own[0], mixed[0], mixed[2], mixed[0], own[1], mixed[1], mixed[2], mixed[1], own[2]},
            greatest_force[3],
            greatest_moment[3] * rim_inertia,
            cubes[3] > 0 ? fourth_powers[3] / cubes[3] / (next * next / 2) : 0,
            excess >= 0};
    }
};

CAROM_HOT MotionSummary close_slots(Assembly& assembly, Vec3 gravity, double kick, double next,
                                    Slots slots) {
    // So many stay in the nearest cache from one loop to the next.
    constexpr std::size_t at_a_time = 64;
    MotionSums sums;
    for (std::size_t first = 0; first < slots.size(); first += at_a_time) {
        const Slots some = slots.subspan(first, std::min(at_a_time, slots.size() - first));
        sums.kick(assembly, gravity, kick, some);
        sums.add_motion(assembly, gravity, next, some);
    }
    return sums.summary(next);
}

}  // namespace

void kick(Assembly& assembly, double time, FloatBodies& flights, const Workers& workers) {
    struct Part {
        Floats top_squares;
    };
    flights.begin_copying();
    const FloatBodies::Writer writer = flights.writer();
    for (const Part& part :
         workers.by_chunk(assembly.integrated.size(), [&](std::size_t first, std::size_t end) {
             return Part{kick_slots(assembly, time, writer, slots_from(assembly, first, end))};
         }))
        flights.allow_for(part.top_squares);
}

void fly(Assembly& assembly, Vec3 gravity, double duration, const Workers& workers) {
    workers.for_each_chunk(assembly.integrated.size(), [&](std::size_t first, std::size_t end) {
        fly_slots(assembly, gravity, duration, slots_from(assembly, first, end));
    });
}

MotionSummary close_substep(Assembly& assembly, Vec3 gravity, double kick, double next,
                            const Workers& workers) {
    MotionSummary whole;
    for (const MotionSummary& part :
         workers.by_chunk(assembly.integrated.size(), [&](std::size_t first, std::size_t end) {
             return close_slots(assembly, gravity, kick, next, slots_from(assembly, first, end));
         })) {
        whole = {{whole.kick.linear + part.kick.linear, whole.kick.quadratic + part.kick.quadratic},
                 whole.momentum + part.momentum,
                 whole.momentum_flux + part.momentum_flux,
                 std::max(whole.stiffness, part.stiffness),
                 std::max(whole.damping, part.damping),
                 std::max(whole.common_stiffness, part.common_stiffness),
                 whole.skin_spent || part.skin_spent};
    }
    return whole;
}

}  // namespace carom::stepped
