#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/contact_solver.hpp"
#include "physics/stepped/impact_queue.hpp"
#include "physics/stepped/pair_shortlist.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

[[nodiscard]] ApproachTest approach_test(const World& world, const ContactModel& model,
                                         double duration);

/// Finds when pairs meet during a substep, and whether they bounce or stay in contact.
class ImpactPredictor {
public:
    /// `hits` counts the impacts of each slot in this substep.
    ImpactPredictor(const Assembly& assembly, const ContactSolver& contacts, const World& world,
                    const ContactModel& model, const Substep& substep, const FloatBodies& flights,
                    std::span<const std::uint32_t> hits);

    /// Appends the events that follow from the substep's start.
    void predict_all(PairShortlist& shortlist, const Workers& workers,
                     std::vector<ImpactEvent>& events) const;
    /// Appends the next events, in this substep, of all pairs of the spheres that have just hit.
    void predict_after(const NeighborPair& hit, double now, std::vector<ImpactEvent>& events) const;

    [[nodiscard]] std::uint32_t hits_of(const NeighborPair& pair) const {
        return hits_[pair.a] + hits_[pair.b];
    }

private:
    struct Meeting {
        double wait = never;
        double closing = 0;
        double overlap = 0;
        double pressing = 0;  // The acceleration of each toward the other.
    };

    void predict(std::uint32_t number, double now, std::vector<ImpactEvent>& events) const;
    /// A quick test, which passes every pair of spheres that `predict` would find an event for.
    [[nodiscard]] bool may_meet(std::uint32_t number, double now) const;
    [[nodiscard]] Meeting meet_sphere(const NeighborPair& pair, double now) const;
    [[nodiscard]] Meeting meet_boundary(const NeighborPair& pair, double now) const;
    [[nodiscard]] double least_bouncing_speed(const Meeting& meeting, double radius,
                                              bool lasting) const;
    [[nodiscard]] bool is_covered(std::uint32_t number, double time) const;
    [[nodiscard]] std::uint32_t most_hits(const ContactLaw& law) const;
    void predict_boundaries(std::span<const std::uint32_t> ghosts,
                            std::vector<ImpactEvent>& events) const;

    const Assembly& assembly_;
    const ContactSolver& contacts_;
    const World& world_;
    const Substep& substep_;
    const FloatBodies& flights_;
    std::span<const std::uint32_t> hits_;
    ApproachTest test_;
    RoughTest rough_test_;
    double frequency_;  // Of the springs.
    // Whether the substep is too long for lasting contacts, so that every touch must end it.
    bool is_long_;
};

}  // namespace carom::stepped
