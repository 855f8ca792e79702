#pragma once

#include "carom/scene.hpp"

namespace carom {

/// The spheres as a scene would list them to start from this moment.
[[nodiscard]] std::vector<Sphere> listed_spheres(const Snapshot& snapshot);

}  // namespace carom
