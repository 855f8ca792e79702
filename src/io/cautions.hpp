#pragma once

#include "io/loaded_scene.hpp"
#include "io/particle_frame.hpp"

// Notes on assumptions that do no harm to a picture, but decide the results of a simulation.

namespace carom {

/// What packing a guessed radius leads to, in the scene's settled box. With `among_others`, the
/// guess may have come from another frame, and the note gives this frame's own.
[[nodiscard]] std::string packing_caution(const LoadedScene& loaded, const ParticleFrame& frame,
                                          bool among_others);

/// That a bare particle file runs as a weightless elastic gas. Nothing if the user chose any of
/// those laws, or if carom saved the frame.
[[nodiscard]] std::optional<std::string> laws_caution(const LoadedScene& loaded,
                                                      const ParticleFrame& frame);

}  // namespace carom
