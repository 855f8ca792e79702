#pragma once

#include <functional>

#include "frames/document.hpp"
#include "io/state_writer.hpp"

namespace carom {

struct ViewerOptions {
    std::optional<glm::ivec2> size;
    int threads = 0;
    StateWriter* output = nullptr;  ///< Gets the last state, with the camera.
    std::function<bool()> interrupted;
    std::function<void(const Notes&)> on_notes;
};

/// Shows a scene or a particle file until its window is closed.
void run_viewer(const Document& document, const ViewerOptions& options);

}  // namespace carom
