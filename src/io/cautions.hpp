#pragma once

#include "io/loaded_scene.hpp"
#include "io/particle_frame.hpp"
#include "io/radius_needed.hpp"

// Assumptions that do no harm to a picture, but decide the results of a simulation.

namespace carom {

// The first two take a scene whose box is settled, and a frame whose missing radii have been
// guessed.

/// `guessed` marks the spheres that have no radius of their own.
[[nodiscard]] RadiusNeeded radius_needed(const LoadedScene& loaded, const ParticleFrame& frame,
                                         const std::vector<bool>& guessed);
/// What packing the guess leads to, and this frame's own guess if that is much larger.
[[nodiscard]] std::string packing_caution(const LoadedScene& loaded, const ParticleFrame& frame,
                                          bool among_others);

/// Whether the user or the file has chosen gravity, restitution or friction.
[[nodiscard]] bool has_laws(const LoadedScene& loaded, const ParticleFrame& frame);

}  // namespace carom
