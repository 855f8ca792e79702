#pragma once

#include "camera/pane.hpp"

namespace carom {

/// Where things are measured: the plane that faces the eye best among those of two axes. It passes
/// through the selected sphere, or else the middle of the box, so that perspective does not
/// mislead.
struct RulerPlane {
    RulerPlane(const Snapshot& snapshot, const View& view, const Lens& lens);

    int across = 0;
    int up = 1;
    int depth = 2;
    Vec3 origin{0};  ///< On the box's low edge.
    const Particle* selected = nullptr;
};

/// If `view.ruler` asks for them: rules along two sides of the box, their grid, and where the
/// selected sphere stands on them.
void draw_ruler(const Snapshot& snapshot, const View& view, const Pane& pane);

}  // namespace carom
