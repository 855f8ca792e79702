#pragma once

#include "physics/stepped/grains.hpp"
#include "physics/tally.hpp"

namespace carom::stepped {

/// Follows one substep for the tally's sensors and its watch. It changes nothing else, and costs
/// nothing where there are neither. Times count from the substep's start.
class Witness {
public:
    Witness(const Grains& grains, const World& world, double start, Tally& tally);

    void before_impact(const Link& link, double now);
    /// `offset` leads from the first sphere toward what it hit.
    void after_impact(const Link& link, double now, Vec3 offset);
    void after_substep(double duration);

private:
    /// Where a sphere's present leg began.
    struct Waypoint {
        Vec3 position;
        double time;
    };

    void end_leg(std::uint32_t slot, const Waypoint& end, Vec3 gravity);
    [[nodiscard]] std::vector<Particle> partners(const Link& link, double now) const;

    const Grains& grains_;
    const World& world_;
    double start_;
    Tally& tally_;
    std::vector<Waypoint> waypoints_;
    std::vector<Particle> watched_;
};

}  // namespace carom::stepped
