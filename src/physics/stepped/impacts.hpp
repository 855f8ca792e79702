#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/contact_listener.hpp"
#include "physics/stepped/contacts.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

/// Resolves the impacts of a substep one by one, each at its true time, by the exact solver's law.
/// Touches too gentle to bounce are left to the lasting contacts.
///
/// A sphere that is hit is given the place and velocity, at the substep's start, from which it
/// would have flown onto its new path. The rest of the substep then needs no clock for each sphere.
class Impacts {
public:
    /// Shortens the substep if an impact sends a sphere out of its skin.
    void resolve(Grains& grains, const Contacts& contacts, const World& world, Substep& substep,
                 const Workers& workers, SubstepTotals& totals, ContactListener& listener);

    struct Event {
        double time;
        std::uint32_t pair;
        std::uint32_t hits;  ///< Of both spheres so far; it is stale once that has grown.
        bool bounces;
    };

private:
    std::vector<Event> heap_;
    std::vector<std::uint32_t> hits_;  // By slot.
};

}  // namespace carom::stepped
