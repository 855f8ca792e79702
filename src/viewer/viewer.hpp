#pragma once

#include <functional>

#include "frames/document.hpp"
#include "frames/frame.hpp"

namespace carom {

struct ViewerOptions {
    std::optional<glm::ivec2> size;
    int threads = 0;
    /// Gets the last state and the scene with its camera, however the window ends.
    std::function<void(const Frame&, const Scene&, bool user_quit)> on_exit;
    std::function<bool()> interrupted;
    std::function<void(const Notes&)> on_notes;
};

/// Shows a scene or a particle file until its window is closed.
void run_viewer(const Document& document, const ViewerOptions& options);

}  // namespace carom
