#pragma once

#include "base/text.hpp"
#include "carom/scene.hpp"
#include "io/safe_file.hpp"

// VTK's PolyData, for ParaView. Numbers are binary doubles, and lose nothing.

namespace carom {

/// The spheres as points, with the box and the time as field data.
void write_vtp_spheres(const Snapshot& snapshot, SafeFile& file);
/// The box's edges as lines.
void write_vtp_box(const Snapshot& snapshot, SafeFile& file);
/// The obstacles as triangles, where they are at the snapshot's time.
void write_vtp_obstacles(const Snapshot& snapshot, SafeFile& file);

}  // namespace carom
