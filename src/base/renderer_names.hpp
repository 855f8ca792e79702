#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace carom {

/// Whether OpenGL's GL_RENDERER names a driver that draws on the CPU.
[[nodiscard]] inline bool names_a_software_renderer(std::string_view name) {
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
        [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

}  // namespace carom
