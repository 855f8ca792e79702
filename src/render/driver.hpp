#pragma once

// What the current OpenGL context's driver is and says.

namespace carom {

/// Whether it draws on the CPU.
[[nodiscard]] bool is_software_rasteriser();

/// If the environment has CAROM_GL_DEBUG, the driver's first complaint from now on ends the
/// program. Remarks on speed do not count.
void heed_driver_if_asked();

}  // namespace carom
