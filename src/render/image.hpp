#pragma once

#include <string>
#include <vector>

#include "carom/vector.hpp"
#include "render/color_scale.hpp"

namespace carom {

/// Pixels, row by row from the top.
struct Image {
    glm::ivec2 size{0};
    std::vector<Rgba> pixels;

    /// From the framebuffer that is bound for reading.
    [[nodiscard]] static Image read(glm::ivec2 size);

    [[nodiscard]] Rgba at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * size.x + x];
    }
    [[nodiscard]] std::string png() const;
};

}  // namespace carom
