#pragma once

#include "physics/stepped/contact_model.hpp"

// Lasting contacts as the rest of the program knows them, with rows for ids.

namespace carom::stepped {

/// The force and the torque that `a` exerts on `b`, with those of the dashpots.
struct ContactForce {
    Vec3 force;
    Vec3 torque;
};

[[nodiscard]] ContactForce force_of(const ContactState& state, const Spring& spring,
                                    const ContactGeometry& geometry, const ContactLaw& law);

/// Those that carry a force, or stick.
[[nodiscard]] std::vector<Contact> published(std::span<const LastingContact> contacts,
                                             const Assembly& assembly, const World& world,
                                             const ContactModel& model);

/// Gives the assembly those of the saved contacts whose partners are still neighbours. Each has the
/// force that its spring is to hold for its `normal`.
void restore_contacts(std::span<const Contact> saved, Assembly& assembly, const World& world,
                      const ContactModel& model);

/// Sets the rest overlap of each of the assembly's contacts so that its spring holds its `normal`
/// force. Then it adds the other pairs that touch, with slack springs, except that a sphere which
/// lies on a boundary is held from the start.
void fit_contacts(Assembly& assembly, const World& world, const ContactModel& model);

}  // namespace carom::stepped
