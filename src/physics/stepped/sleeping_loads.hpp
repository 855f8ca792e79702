#pragma once

#include "physics/stepped/contact_model.hpp"
#include "physics/stepped/ghosts.hpp"

namespace carom::stepped {

/// A pinned sphere, with the load of its weight and of its contacts that rest.
struct Pinned {
    std::uint32_t slot = 0;
    Vec3 force{0};
    Vec3 moment{0};

    template <class Archive>
    void serialize(Archive& archive) {
        archive(slot, force, moment);
    }
};

/// What the contacts that rest go on exerting.
struct SleepingLoads {
    Mat3 virial{0};
    double energy = 0;
    BoundaryLoads boundaries;
    std::vector<Pinned> pinned;

    /// To be called when the sleepers have changed. The contacts must be unpacked.
    void update(Assembly& assembly, const World& world, const ContactModel& model);

    /// To be called once the forces have been found. It replaces the loads of the pinned spheres by
    /// what holds their weight, and returns the slots of those that were too far out of balance.
    /// That is all of them if, together, they hide much of the `total_mass` from the boundaries.
    [[nodiscard]] std::vector<std::uint32_t> hold_pinned(Assembly& assembly, Vec3 gravity,
                                                         double total_mass) const;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(virial, energy, boundaries, pinned);
    }
};

}  // namespace carom::stepped
