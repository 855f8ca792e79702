#include "physics/stepped/bond.hpp"

#include "physics/ledger.hpp"

namespace carom::stepped {
namespace {

/// How much a bond's springs count in `Load::stiffness`. Bending turns a sphere most readily
/// against a much larger one, where the rolling radius is all of its own.
double bond_weight(double share_of_radius) {
    return 2 + 4.5 * share_of_radius * share_of_radius;
}

/// By Cayley's formula, which keeps the length.
Vec3 rotated(Vec3 vector, Vec3 turn) {
    const Vec3 half = turn / 2.0;
    return vector + cross(half, vector + cross(half, vector)) * (2 / (1 + squared(half)));
}

/// It hardens alike when pressed and when pulled.
double signed_hard_force(const Spring& spring, double overlap, double rest_overlap) {
    return std::copysign(spring.hard_force(std::abs(overlap), std::abs(rest_overlap)), overlap);
}

}  // namespace

void Bond::add_force(const Assembly& assembly, const Space& space, const ForcePass& pass,
                     ForceSummary& summary) {
    const NeighborPair& pair = assembly.pairs[number];
    const ContactGeometry now(assembly, pair, space, pass.fall);
    const Spin& spin_a = pass.spins[pair.a];
    const Spin& spin_b = pass.spins[pair.b];
    const double damping = shear_damping_ratio * spring.critical_damping;

    const double hard = signed_hard_force(spring, now.overlap, state.rest_overlap);
    const double elastic = spring.stiffness * (now.overlap - state.rest_overlap) + hard;
    const double gained =
        viscous_ratio * spring.stiffness * (now.overlap - state.overlap) +
        hard_viscous_ratio * (hard - signed_hard_force(spring, state.overlap, state.rest_overlap));
    state.viscous = state.viscous * pass.relaxation + gained;
    state.overlap = now.overlap;
    state.normal = elastic + state.viscous + damping * now.closing;

    // The springs turn with the pair. Otherwise a cluster that spins would creep out of shape.
    Ghost* const ghost =
        pass.ghosts && assembly.is_boundary(pair) ? &pass.ghost_in(pair.b) : nullptr;
    const Vec3 turn = (spin_a.rim * spin_a.inverse_radius +
                       (ghost ? ghost->spin : spin_b.rim * spin_b.inverse_radius)) *
                      (pass.elapsed / 2);
    const Vec3 shear = rotated(state.shear, turn);
    state.shear = shear - now.normal * dot(shear, now.normal) -
                  now.slip * (shear_ratio * spring.stiffness * pass.elapsed);
    const double bending = bending_ratio * now.rolling_radius * now.rolling_radius;
    state.torque =
        rotated(state.torque, turn) - now.rolling * (bending * spring.stiffness * pass.elapsed);
    const Vec3 gripping = state.shear - now.slip * spring.shear_damping();
    const Vec3 torque = state.torque - now.rolling * (bending * damping);
    if (ghost) ghost->torque = torque;

    const Vec3 force = now.normal * state.normal + gripping;
    const Vec3 moment = cross(gripping, now.normal) * now.arm;
    const double coming = std::abs(now.overlap) + 2 * std::abs(now.closing) * pass.elapsed;
    const double hard_stiffness =
        2 * (1 + hard_viscous_ratio) * spring.hard_stiffness(coming, std::abs(state.rest_overlap));
    for (const auto& [slot, sign] : {std::pair{pair.a, -1.0}, {pair.b, 1.0}}) {
        Load& load = pass.loads[slot];
        load.force += force * sign;
        load.moment += moment + torque * (sign * pass.spins[slot].inverse_radius);
        const double weight = bond_weight(now.rolling_radius * pass.spins[slot].inverse_radius);
        load.stiffness += weight * spring.stiffness + hard_stiffness;
        load.damping += weight * damping;
    }
    const double given =
        std::max(0.0, state.rest_overlap * spring.inverse_diameter - linear_overlap);
    summary.add({assembly.is_boundary(pair) ? Mat3{0} : outer(now.normal * now.distance, force),
                 std::abs(now.overlap) * spring.inverse_diameter - given, 0, true});
}

double Bond::energy(const Assembly& assembly) const {
    const NeighborPair& pair = assembly.pairs[number];
    const double curvature =
        assembly.spins[pair.a].inverse_radius + assembly.spins[pair.b].inverse_radius;
    const double depth = std::abs(state.overlap);
    const double rest = std::abs(state.rest_overlap);
    const double pressed = state.overlap - state.rest_overlap;
    const double twice = spring.stiffness * pressed * pressed +
                         (squared(state.shear) / shear_ratio +
                          squared(state.torque) * curvature * curvature / bending_ratio) /
                             spring.stiffness +
                         state.viscous * state.viscous /
                             (viscous_ratio * spring.stiffness +
                              hard_viscous_ratio * spring.hard_stiffness(depth, rest));
    return twice / 2 + spring.hard_energy(depth, rest);
}

}  // namespace carom::stepped
