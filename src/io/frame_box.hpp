#pragma once

#include "io/loaded_scene.hpp"
#include "io/particle_frame.hpp"

// Between a scene's box and the three edges that a particle file gives.

namespace carom {

/// As columns.
[[nodiscard]] Mat3 edges_of(const Box& box);
/// Tilted or not.
[[nodiscard]] Mat3 edges_of(const Snapshot& snapshot);

/// Along which axes a frame gives no side.
[[nodiscard]] glm::bvec3 missing_sides(const ParticleFrame& frame);

/// The scene's box, with a frame's lattice for the keys that the scene leaves out. A missing side
/// is 1 long, and has walls.
[[nodiscard]] Box box_of(const ParticleFrame& frame, const LoadedScene& recipe);

}  // namespace carom
