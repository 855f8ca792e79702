#pragma once

#include <glad/gl.h>

// What the current OpenGL context's driver is and says, and all in which WebGL 2 differs.

namespace carom {

/// Whether it draws on the CPU.
[[nodiscard]] bool is_software_rasteriser();

/// The lines that each shader starts with.
[[nodiscard]] const char* shader_header();

/// The best layout for two floats that can be both drawn into and filtered; 0 if none can.
[[nodiscard]] GLint layout_for_pairs();

/// In pixels.
[[nodiscard]] float widest_point();
/// Whether shaders choose the size of points.
void let_shaders_size_points(bool allowed);

/// Waits until all is drawn, so that it can be timed.
void finish_drawing();

/// If the environment has CAROM_GL_DEBUG, the driver's first complaint from now on ends the
/// program. Remarks on speed do not count.
void heed_driver_if_asked();

}  // namespace carom
