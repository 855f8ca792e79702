#include "physics/stepped/sphere_passes.hpp"

#include <numeric>

#include "base/hot.hpp"

namespace carom::stepped {
namespace {

/// A vector and the number after it, which spheres keep at multiples of 32 bytes. A factor of 0 in
/// the fourth lane leaves that number alone.
using Quad = double __attribute__((vector_size(32), may_alias));

Quad& quad(Vec3& first_three) {
    return *reinterpret_cast<Quad*>(&first_three);
}

const Quad& quad(const Vec3& first_three) {
    return *reinterpret_cast<const Quad*>(&first_three);
}

double sum_of_three(const Quad& numbers) {
    return numbers[0] + numbers[1] + numbers[2];
}

double total(const std::vector<double>& parts) {
    return std::accumulate(parts.begin(), parts.end(), 0.0);
}

CAROM_HOT MotionSummary summarize_motion_slots(Grains& grains, Vec3 gravity, double duration,
                                               std::size_t first, std::size_t end) {
    const Place* const places = grains.places.data();
    const Place* const skins = grains.skins.data();
    const Motion* const motions = grains.motions.data();
    const std::uint8_t* const status = grains.status.data();
    Course* const courses = grains.courses.data();
    const Quad fall = Quad{gravity.x, gravity.y, gravity.z, 0} * (duration * duration / 2);
    double energy = 0;
    double top_speed = 0;
    double excess = -1;
    for (std::size_t slot = first; slot < end; ++slot) {
        const Quad place = quad(courses[slot].position) = quad(places[slot].position);
        const Quad velocity = quad(courses[slot].velocity) = quad(motions[slot].velocity);
        // In place of the inverse mass, which came with the velocity.
        courses[slot].support = status[slot] & supported;
        if ((status[slot] & asleep) != 0) continue;
        const double squared_speed = sum_of_three(velocity * velocity);
        const Quad strayed = place + velocity * duration + fall - quad(skins[slot].position);
        const double usable = usable_skin * skins[slot].radius;
        energy += squared_speed / motions[slot].inverse_mass;
        top_speed = std::max(top_speed, squared_speed);
        excess = std::max(excess, sum_of_three(strayed * strayed) - usable * usable);
    }
    return {energy / 2, std::sqrt(top_speed), excess >= 0};
}

CAROM_HOT void warm_slots(Grains& grains, Vec3 kick, double growth, std::span<Motion> reactions,
                          std::size_t first, std::size_t end) {
    Motion* const motions = grains.motions.data();
    const std::uint8_t* const status = grains.status.data();
    const Quad gain{kick.x, kick.y, kick.z, 0};
    const Quad share{growth, growth, growth, 0};
    for (std::size_t slot = first; slot < end; ++slot) {
        if ((status[slot] & asleep) != 0) continue;
        Motion& motion = motions[slot];
        Motion& reaction = reactions[slot];
        const Quad velocity = quad(motion.velocity) + gain;
        const Quad rim = quad(motion.rim) * Quad{1, 1, 1, 0};  // Nothing has pressed it yet.
        quad(motion.velocity) = velocity + quad(reaction.velocity) * share;
        quad(motion.rim) = rim + quad(reaction.rim) * share;
        quad(reaction.velocity) = velocity;
        quad(reaction.rim) = rim;
    }
}

// A free sphere follows its parabola exactly. One that is held moves at its final velocity, so its
// contacts also lift it by the parabola's sag.
CAROM_HOT double move_slots(Grains& grains, Vec3 kick, double duration, std::size_t first,
                            std::size_t end) {
    Place* const places = grains.places.data();
    const Motion* const motions = grains.motions.data();
    std::uint8_t* const status = grains.status.data();
    const std::array<Place, 2> lags{{{kick / 2.0}, {}}};
    const Quad time{duration, duration, duration, 0};
    double held_mass = 0;
    for (std::size_t slot = first; slot < end; ++slot) {
        if ((status[slot] & asleep) != 0) continue;
        const Motion& motion = motions[slot];
        const int held = static_cast<int>(motion.pressed > 0);
        status[slot] = held * supported;
        quad(places[slot].position) += (quad(motion.velocity) - quad(lags[held].position)) * time;
        held_mass += held / motion.inverse_mass;
    }
    return held_mass;
}

CAROM_HOT double note_slots(const Grains& grains, std::span<Motion> reactions, std::size_t first,
                            std::size_t end) {
    const Motion* const motions = grains.motions.data();
    const std::uint8_t* const status = grains.status.data();
    Quad gain{};
    for (std::size_t slot = first; slot < end; ++slot) {
        if ((status[slot] & asleep) != 0) continue;
        const Motion& after = motions[slot];
        Motion& noted = reactions[slot];
        const Quad velocity = quad(after.velocity) - quad(noted.velocity);
        const Quad rim = quad(after.rim) - quad(noted.rim);
        gain += (velocity * (quad(after.velocity) + quad(noted.velocity)) +
                 0.4 * rim * (quad(after.rim) + quad(noted.rim))) *
                (1 / after.inverse_mass);
        // All that is left on a sphere that has come free is rounding.
        const double share = status[slot] & supported;
        quad(noted.velocity) = velocity * share;
        quad(noted.rim) = rim * share;
    }
    return sum_of_three(gain) / 2;
}

}  // namespace

MotionSummary summarize_motion(Grains& grains, Vec3 gravity, double duration,
                               const Workers& workers) {
    MotionSummary whole;
    for (const MotionSummary& part :
         workers.by_chunk(grains.size(), [&](std::size_t first, std::size_t end) {
             return summarize_motion_slots(grains, gravity, duration, first, end);
         })) {
        whole = {whole.kinetic_energy + part.kinetic_energy,
                 std::max(whole.top_speed, part.top_speed), whole.skin_spent || part.skin_spent};
    }
    return whole;
}

void warm_start(Grains& grains, Vec3 kick, double growth, std::span<Motion> reactions,
                const Workers& workers) {
    workers.for_each_chunk(grains.size(), [&](std::size_t first, std::size_t end) {
        warm_slots(grains, kick, growth, reactions, first, end);
    });
}

double move_spheres(Grains& grains, Vec3 kick, double duration, const Workers& workers) {
    return total(workers.by_chunk(grains.size(), [&](std::size_t first, std::size_t end) {
        return move_slots(grains, kick, duration, first, end);
    }));
}

double note_reactions(const Grains& grains, std::span<Motion> reactions, const Workers& workers) {
    return total(workers.by_chunk(grains.size(), [&](std::size_t first, std::size_t end) {
        return note_slots(grains, reactions, first, end);
    }));
}

}  // namespace carom::stepped
