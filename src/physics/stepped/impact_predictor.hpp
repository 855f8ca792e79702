#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/contact_solver.hpp"
#include "physics/stepped/pair_shortlist.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

struct ImpactEvent {
    enum class Kind : std::uint8_t {
        bounce,
        dead_stop,  ///< An impact with a restitution of 0.
        touch,      ///< The start of a lasting contact.
    };

    double time;
    std::uint32_t pair;
    std::uint32_t hits;  ///< Of both spheres so far; it is stale once that has grown.
    Kind kind;
    double latest_end = never;  ///< Of the substep, after a touch.
};

[[nodiscard]] ApproachTest approach_test(const World& world, const ContactModel& model,
                                         double duration);

/// Finds when pairs meet during a substep, and whether they bounce or stay in contact.
class ImpactPredictor {
public:
    /// `hits` counts the impacts of each slot in this substep.
    ImpactPredictor(const Assembly& assembly, const ContactSolver& contacts, const World& world,
                    const ContactModel& model, const Substep& substep,
                    std::span<const std::uint32_t> hits);

    /// Appends the events that follow from the substep's start.
    void predict_all(PairShortlist& shortlist, const Workers& workers,
                     std::vector<ImpactEvent>& events) const;
    /// Appends the next event of each of a sphere's pairs that has one in this substep.
    void predict_at(std::uint32_t slot, double now, std::vector<ImpactEvent>& events) const;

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
    void predict_boundaries(std::uint32_t first, std::uint32_t end,
                            std::vector<ImpactEvent>& events) const;

    const Assembly& assembly_;
    const ContactSolver& contacts_;
    const World& world_;
    const Substep& substep_;
    std::span<const std::uint32_t> hits_;
    ApproachTest test_;
    double frequency_;  // Of the springs.
    // Whether the substep is too long for lasting contacts, so that every touch must end it.
    bool is_long_;
};

}  // namespace carom::stepped
