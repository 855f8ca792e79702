#pragma once

#include <vector>

#include "physics/stepped/assembly.hpp"

namespace carom::stepped {

/// Follows the spheres near outlets through each substep, from impact to impact.
class OutletWatch {
public:
    /// To be called with each new neighbour list, whose skins tell which spheres are near.
    void relist(const Assembly& assembly, const World& world);

    void begin_substep(const Assembly& assembly);
    void before_impact(const Assembly& assembly, const World& world, std::uint32_t slot,
                       double now);
    /// Appends the rows of those that have entered.
    void end_substep(const Assembly& assembly, const World& world, double duration,
                     std::vector<std::uint32_t>& entered);

private:
    struct Watched {
        std::uint32_t slot;
        Vec3 position{0};  ///< Where its present flight began.
        double time = 0;
        bool has_entered = false;

        void fly_to(Vec3 end, double now, Vec3 gravity, const Assembly& assembly,
                    const World& world);
    };

    std::vector<Watched> watched_;  // By slot.
};

}  // namespace carom::stepped
