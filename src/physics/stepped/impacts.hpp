#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/contact_listener.hpp"
#include "physics/stepped/contact_solver.hpp"
#include "physics/stepped/impact_predictor.hpp"

namespace carom::stepped {

/// Resolves the impacts of a substep one by one, each at its true time, by the exact solver's law.
/// Touches too gentle to bounce become lasting contacts.
///
/// A sphere that is hit is given the place and velocity, at the substep's start, from which it
/// would have flown onto its new path. The rest of the substep then needs no clock for each sphere.
class Impacts {
public:
    /// Shortens the substep if an impact sends a sphere out of its skin, or if a lasting contact
    /// begins that could not follow so long a one.
    ImpactTotals resolve(Assembly& assembly, FloatBodies& flights, ContactSolver& contacts,
                         const World& world, const ContactModel& model, Substep& substep,
                         const Workers& workers, ContactListener& listener,
                         std::span<Vec3> boundary_impulses);

    /// To be called when the pairs, the lasting contacts or the sleepers have been listed anew.
    void reset() { shortlist_.expire(); }

private:
    PairShortlist shortlist_;
    ImpactQueue queue_;
    std::vector<ImpactEvent> predicted_;
    std::vector<std::uint32_t> hits_;  // By slot; all 0 between substeps.
    std::vector<std::uint32_t> slots_hit_;
};

}  // namespace carom::stepped
