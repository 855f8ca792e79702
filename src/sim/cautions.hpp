#pragma once

#include "base/text.hpp"
#include "model/contact_law.hpp"

// Notes on runs that are right by their rules, and yet easily misread. Each is given once.

namespace carom {

/// For the exact solver: its spheres cannot stick together.
void caution_if_sticky(const ContactLaws& laws, Notes& notes);
/// A current along periodic axes never ends, and counts as heat.
void caution_if_flowing(const Snapshot& start, Notes& notes);

}  // namespace carom
