#pragma once

#include "carom/vector.hpp"

namespace carom {

/// The part of the window that shows the scene, in window coordinates.
struct Viewport {
    Vec2 corner{0};
    Vec2 size{1};
};

}  // namespace carom
