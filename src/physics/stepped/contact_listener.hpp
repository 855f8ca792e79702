#pragma once

#include "physics/ledger.hpp"
#include "physics/stepped/assembly.hpp"
#include "physics/stepped/outlet_watch.hpp"
#include "physics/stepped/substep.hpp"

namespace carom::stepped {

/// Follows one substep for the ledger's sensors and its watch, and passes impacts on to the
/// outlets' watch. It changes nothing else, and costs nothing where there are none. Times count
/// from the substep's start.
class ContactListener {
public:
    ContactListener(const Assembly& assembly, const World& world, const Substep& substep,
                    Ledger& ledger, OutletWatch& outlets);

    void before_impact(const NeighborPair& pair, double now);
    /// `offset` leads from the first sphere toward what it hit, to which it gave `impulse`.
    void after_impact(const NeighborPair& pair, double now, Vec3 offset, Vec3 impulse);
    /// Once the forces at its end are known.
    void after_substep();

private:
    /// Where a sphere's present leg began.
    struct Waypoint {
        Vec3 position;
        double time;
    };

    void end_leg(std::uint32_t slot, const Waypoint& end, Vec3 gravity);
    [[nodiscard]] std::vector<Particle> partners(const NeighborPair& pair, double now) const;

    const Assembly& assembly_;
    const World& world_;
    const Substep& substep_;
    Ledger& ledger_;
    OutletWatch& outlets_;
    std::vector<Waypoint> waypoints_;
    std::vector<Particle> watched_;
};

}  // namespace carom::stepped
