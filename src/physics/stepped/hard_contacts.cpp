#include "physics/stepped/hard_contacts.hpp"

#include <utility>

#include "base/hot.hpp"
#include "physics/ledger.hpp"

namespace carom::stepped {
namespace {

/// The next forces depend on one another where hard contacts share a sphere. The explicit share
/// keeps that dependence so weak that these few sweeps of Gauss-Seidel settle it.
constexpr int sweeps = 4;
constexpr double newmark_beta = 0.25;

class ImplicitSolver {
public:
    ImplicitSolver(Assembly& assembly, Vec3 gravity, double substep)
        : assembly_(assembly), gravity_(gravity), substep_(substep) {}

    void relax(HardContact& contact) const {
        const Response a = response_of(contact.a);
        const Response b = response_of(contact.b);
        const Vec3& normal = contact.normal;
        const Vec3 relative = b.acceleration - a.acceleration;
        const double pressing = -dot(relative, normal);
        const Vec3 slipping =
            relative + normal * pressing - cross(a.turning + b.turning, normal) * contact.arm;
        const double mobility = a.inverse_mass + b.inverse_mass;

        const double next = contact.overlap + substep_ * (contact.closing + substep_ * pressing);
        const double pushed = normal_for(contact, next, mobility);
        const Vec3 sheared =
            shear_for(contact, slipping, mobility * (1 + contact.arm * contact.arm / rim_inertia),
                      std::max(next, contact.overlap));
        const Vec3 gripping = sheared - std::exchange(contact.added_shear, sheared);
        const Vec3 force =
            normal * (pushed - std::exchange(contact.added_normal, pushed)) + gripping;
        const Vec3 moment = cross(gripping, normal) * contact.arm;
        assembly_.loads[contact.a].force -= force;
        assembly_.loads[contact.a].moment += moment;
        assembly_.loads[contact.b].force += force;
        assembly_.loads[contact.b].moment += moment;
    }

private:
    struct Response {
        double inverse_mass = 0;
        Vec3 acceleration{0};
        Vec3 turning{0};  // That of the rim.
    };

    /// Ghosts and pinned spheres have none.
    [[nodiscard]] Response response_of(std::uint32_t slot) const {
        if (slot >= assembly_.size() || assembly_.is_asleep(slot)) return {};
        const double inverse_mass = assembly_.bodies[slot].inverse_mass;
        const Load& load = assembly_.loads[slot];
        return {inverse_mass, load.force * inverse_mass + gravity_,
                load.moment * (inverse_mass / rim_inertia)};
    }

    /// One step of Newton's method, from the overlap that the present forces would lead to.
    [[nodiscard]] double normal_for(const HardContact& contact, double next,
                                    double mobility) const {
        const auto force = [&](double overlap) {
            return contact.spring.hard_force(overlap, contact.rest_overlap);
        };
        const double weight = newmark_beta * contact.implicit_share * (1 + hard_viscous_ratio);
        const double last = contact.overlap - contact.closing * substep_;
        const double wanted = weight * (force(next) - 2 * force(contact.overlap) + force(last));
        const double slope = weight * contact.spring.hard_stiffness(next, contact.rest_overlap) *
                             substep_ * substep_ * mobility;
        return std::max((wanted + slope * contact.added_normal) / (1 + slope),
                        -contact.normal_force);
    }

    /// The next force of the tangential spring obeys Coulomb's law too.
    [[nodiscard]] Vec3 shear_for(const HardContact& contact, Vec3 slipping, double mobility,
                                 double overlap) const {
        const double hard = contact.spring.hard_stiffness(overlap, contact.rest_overlap);
        const double whole = contact.spring.stiffness + hard;
        const double weight = newmark_beta * contact.implicit_share * hard / whole;
        const double gain = shear_ratio * whole * substep_;  // For each unit of slip.
        const Vec3 known = (contact.last_shear - contact.shear * 2.0) * weight;
        const Vec3 slip =
            contact.slip + (slipping + (known - contact.added_shear) * mobility) * substep_;
        Vec3 next = (contact.shear - slip * gain) / (1 + gain * substep_ * mobility * weight);
        const double limit = contact.spring.friction * contact.normal_force;
        if (squared(next) > limit * limit) next *= limit / length(next);
        return known + next * weight;
    }

    Assembly& assembly_;
    Vec3 gravity_;
    double substep_;
};

}  // namespace

bool are_few(std::uint64_t hard, std::uint64_t all, bool were_few) {
    // An implicit contact costs as much as a dozen others. The margin keeps the choice steady.
    return hard * (were_few ? 16 : 32) < all;
}

double explicit_share_for(const ContactLaws& laws) {
    // An elastic contact beside a hard one would ring on.
    if (laws.any_elastic()) return 1;
    // The springs against rolling harden too, and are wholly explicit.
    return laws.any_rolling_friction() ? 1.0 / 4 : 1.0 / 8;
}

CAROM_HOT Mat3 add_implicit_forces(std::span<HardContact> contacts, Assembly& assembly,
                                   Vec3 gravity, double substep) {
    const ImplicitSolver solver(assembly, gravity, substep);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (HardContact& contact : contacts) solver.relax(contact);
    }
    Mat3 virial{0};
    for (const HardContact& contact : contacts) {
        if (contact.b >= assembly.size()) continue;
        const double reach = assembly.bodies[contact.a].radius + assembly.bodies[contact.b].radius;
        virial += outer(contact.normal * (reach * contact.arm),
                        contact.normal * contact.added_normal + contact.added_shear);
    }
    return virial;
}

}  // namespace carom::stepped
