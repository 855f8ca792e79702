#pragma once

#include "io/loaded_scene.hpp"
#include "io/particle_frame.hpp"

namespace carom {

/// Gives the scene the keys that a frame's marks state and the scene does not, if `import.laws`
/// allows. The frame's spheres keep their materials by name. Returns what a simulation would lack.
Notes take_stated_laws(LoadedScene& loaded, ParticleFrame& frame);

}  // namespace carom
