#pragma once

#include <algorithm>
#include <vector>

#include "carom/scene.hpp"

namespace carom::test {

/// Material k has the channels that the bits of k name.
inline const std::vector<Material> paints{
    {.name = "1", .color = "#f00"}, {.name = "2", .color = "#0f0"}, {.name = "3", .color = "#ff0"},
    {.name = "4", .color = "#00f"}, {.name = "5", .color = "#f0f"}, {.name = "6", .color = "#0ff"}};

/// The material that a pixel shows, or 0 if it is grey.
inline int paint_of(glm::ivec3 color) {
    const int least = std::min({color.r, color.g, color.b});
    const int spread = std::max({color.r, color.g, color.b}) - least;
    int paint = 0;
    for (int i = 0; i < 3; ++i) paint += spread > 14 && color[i] - least > spread / 2 ? 1 << i : 0;
    return paint;
}

}  // namespace carom::test
