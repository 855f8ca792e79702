#pragma once

#include "carom/scene.hpp"

namespace carom {

/// Throws `KeyError` for a value out of range, or keys that contradict each other. Whether the
/// spheres fit their box is found out when they are placed.
void validate(const Scene& scene);

}  // namespace carom
