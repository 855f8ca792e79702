#pragma once

#include <functional>
#include <memory>

#include "frames/document.hpp"
#include "frames/frame.hpp"

namespace carom {

class Session;
class Widgets;

struct ViewerOptions {
    std::optional<glm::ivec2> size;
    int threads = 0;
    /// Gets the last state and the scene with its camera, however the window ends.
    std::function<void(const Frame&, const Scene&, bool user_quit)> on_exit;
    std::function<bool()> interrupted;
    std::function<void(const Notes&)> on_notes = [](const Notes&) {};
};

/// Shows a scene or a particle file until its window is closed.
void run_viewer(const Document& document, const ViewerOptions& options);

/// The viewer without its loop, for a browser, which has a loop of its own.
class OpenViewer {
public:
    virtual ~OpenViewer() = default;

    /// Draws a frame if there is a reason to. Returns whether it must be called again soon; if not,
    /// only input, the session's runner or a notice's time can give one.
    virtual bool turn() = 0;
    /// Makes again all that the graphics driver has lost.
    virtual void renew_graphics() = 0;

    [[nodiscard]] virtual Session& session() = 0;
    [[nodiscard]] virtual const Widgets& widgets() const = 0;
};

[[nodiscard]] std::unique_ptr<OpenViewer> open_viewer(const Document& document);

}  // namespace carom
