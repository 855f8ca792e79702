#pragma once

#include <glm/common.hpp>

#include "carom/vector.hpp"

namespace carom {

/// The size for a new window, given the screen's work area in pixels and its content scale. Where
/// `sizes_are_logical`, as under Wayland, the system scales the window by itself.
[[nodiscard]] inline glm::ivec2 first_window_size(glm::ivec2 work_area, glm::vec2 scale,
                                                  bool sizes_are_logical) {
    const glm::vec2 usual{1320, 870};
    if (work_area.x <= 0 || work_area.y <= 0) return usual;
    scale = max(scale, 1.0F);
    const glm::vec2 pixels = min(usual * scale, glm::vec2(work_area) * 0.92F);
    return sizes_are_logical ? pixels / scale : pixels;
}

}  // namespace carom
