#include "physics/stepped/integrator.hpp"

#include "base/hot.hpp"

namespace carom::stepped {
namespace {

/// A vector and the number after it, which spheres keep at multiples of 32 bytes. A factor of 0 in
/// the fourth lane leaves that number alone.
using Quad = double __attribute__((vector_size(32), may_alias));

Quad& quad(Vec3& vector) {
    return *reinterpret_cast<Quad*>(&vector);
}

const Quad& quad(const Vec3& vector) {
    return *reinterpret_cast<const Quad*>(&vector);
}

Vec3 first_three(const Quad& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

double sum_of_three(const Quad& numbers) {
    return numbers[0] + numbers[1] + numbers[2];
}

/// A solid sphere's moment of inertia, over mass times the square of the radius.
constexpr double rim_inertia = 0.4;

CAROM_HOT KickWork open_slots(Assembly& assembly, double kick, std::size_t first, std::size_t end) {
    Body* const bodies = assembly.bodies.data();
    Spin* const spins = assembly.spins.data();
    const Load* const loads = assembly.loads.data();
    const std::uint8_t* const asleep = assembly.asleep.data();
    const Quad time{kick, kick, kick, 0};
    Quad linear{};
    Quad quadratic{};
    for (std::size_t slot = first; slot < end; ++slot) {
        if (asleep[slot] != 0) continue;
        const Quad acceleration = quad(loads[slot].force);
        const Quad turning = quad(loads[slot].moment);
        Quad& velocity = quad(bodies[slot].velocity);
        Quad& rim = quad(spins[slot].rim);
        const double mass = 1 / bodies[slot].inverse_mass;
        linear += (acceleration * velocity + rim_inertia * turning * rim) * mass;
        quadratic += (acceleration * acceleration + rim_inertia * turning * turning) * mass;
        velocity += acceleration * time;
        rim += turning * time;
    }
    return {sum_of_three(linear), sum_of_three(quadratic)};
}

CAROM_HOT void fly_slots(Assembly& assembly, Vec3 gravity, double excess, double duration,
                         std::size_t first, std::size_t end) {
    Body* const bodies = assembly.bodies.data();
    Spin* const spins = assembly.spins.data();
    Load* const loads = assembly.loads.data();
    const std::uint8_t* const asleep = assembly.asleep.data();
    const Quad back{excess, excess, excess, 0};
    const Quad time{duration, duration, duration, 0};
    const Quad fall = Quad{gravity.x, gravity.y, gravity.z, 0} * duration;
    for (std::size_t slot = first; slot < end; ++slot) {
        if (asleep[slot] != 0) continue;
        Quad& velocity = quad(bodies[slot].velocity);
        if (excess > 0) {
            velocity -= quad(loads[slot].force) * back;
            quad(spins[slot].rim) -= quad(loads[slot].moment) * back;
        }
        quad(bodies[slot].position) += (velocity + fall / 2) * time;
        velocity += fall;
        quad(loads[slot].force) = quad(loads[slot].moment) = Quad{};
    }
}

CAROM_HOT MotionSummary close_slots(Assembly& assembly, Vec3 gravity, double kick, double next,
                                    std::size_t first, std::size_t end) {
    Body* const bodies = assembly.bodies.data();
    Spin* const spins = assembly.spins.data();
    Load* const loads = assembly.loads.data();
    const Skin* const skins = assembly.skins.data();
    const std::uint8_t* const asleep = assembly.asleep.data();
    const Quad time{kick, kick, kick, 0};
    const Quad pull{gravity.x, gravity.y, gravity.z, 0};
    const Quad rounding = pull * pull * 1e-28;
    Quad work{};
    Quad momentum{};
    Quad along_x{};
    Quad along_y{};
    Quad along_z{};
    double excess = -1;

    Quad greatest_force{};
    // Their ratio is a mean that leans toward the stiffest spheres, without following a single one.
    double cubes = 0;
    double fourth_powers = 0;
    Quad greatest_moment{};
    for (std::size_t slot = first; slot < end; ++slot) {
        if (asleep[slot] != 0) continue;
        const double inverse_mass = bodies[slot].inverse_mass;
        Quad acceleration = quad(loads[slot].force) * inverse_mass;
        const Quad turning = quad(loads[slot].moment) * (inverse_mass * (1 / rim_inertia));
        // A force that holds a sphere's weight to within rounding holds it exactly.
        const Quad net = acceleration + pull;
        acceleration = net * net < rounding ? -pull : acceleration;
        quad(loads[slot].force) = acceleration;
        quad(loads[slot].moment) = turning;

        const Quad velocity = quad(bodies[slot].velocity) += acceleration * time;
        const Quad rim = quad(spins[slot].rim) += turning * time;
        const double mass = 1 / inverse_mass;
        work += (acceleration * (velocity - acceleration * (kick / 2)) +
                 rim_inertia * turning * (rim - turning * (kick / 2))) *
                mass;
        const Quad own = velocity * mass;
        momentum += own;
        along_x += own * velocity[0];
        along_y += own * velocity[1];
        along_z += own * velocity[2];

        const Quad strayed = quad(bodies[slot].position) + (velocity + net * (next / 2)) * next -
                             quad(skins[slot].center);
        const double usable = usable_skin * skins[slot].radius;
        excess = std::max(excess, sum_of_three(strayed * strayed) - usable * usable);
        const double stiffness = acceleration[3] * (next * next);
        cubes += stiffness * stiffness * stiffness;
        fourth_powers += (stiffness * stiffness) * (stiffness * stiffness);
        greatest_force = acceleration > greatest_force ? acceleration : greatest_force;
        greatest_moment = turning > greatest_moment ? turning : greatest_moment;
    }
    return {sum_of_three(work) * kick,
            first_three(momentum),
            {first_three(along_x), first_three(along_y), first_three(along_z)},
            greatest_force[3],
            greatest_moment[3] * rim_inertia,
            cubes > 0 ? fourth_powers / cubes / (next * next) : 0,
            excess >= 0};
}

}  // namespace

KickWork open_substep(Assembly& assembly, double planned, const Workers& workers) {
    KickWork whole;
    for (const KickWork& part :
         workers.by_chunk(assembly.size(), [&](std::size_t first, std::size_t end) {
             return open_slots(assembly, planned / 2, first, end);
         })) {
        whole = {whole.linear + part.linear, whole.quadratic + part.quadratic};
    }
    return whole;
}

void fly(Assembly& assembly, Vec3 gravity, double planned, double duration,
         const Workers& workers) {
    workers.for_each_chunk(assembly.size(), [&](std::size_t first, std::size_t end) {
        fly_slots(assembly, gravity, (planned - duration) / 2, duration, first, end);
    });
}

MotionSummary close_substep(Assembly& assembly, Vec3 gravity, double kick, double next,
                            const Workers& workers) {
    MotionSummary whole;
    for (const MotionSummary& part :
         workers.by_chunk(assembly.size(), [&](std::size_t first, std::size_t end) {
             return close_slots(assembly, gravity, kick, next, first, end);
         })) {
        whole = {whole.work + part.work,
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
