#pragma once

#include "base/text.hpp"
#include "model/contact_law.hpp"

// Notes on runs that are right by their rules, and yet easily misread. Each is given once.

namespace carom {

/// For the exact solver: its spheres cannot stick together.
void caution_if_sticky(const ContactLaws& laws, Notes& notes);
/// The default temperature of 1 makes bullets of grains that are weighed in kilograms.
void caution_if_default_temperature_is_vast(const Scene& scene, const Snapshot& start,
                                            Notes& notes);

}  // namespace carom
