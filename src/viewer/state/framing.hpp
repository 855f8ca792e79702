#pragma once

#include <span>

#include "camera/orbit_camera.hpp"
#include "frames/frame.hpp"
#include "viewer/state/viewport.hpp"

namespace carom {

/// Keeps the camera fitted to the viewport and to the scene's box.
class Framing {
public:
    /// Where the camera was last sent to look at a collision.
    struct CloseUp {
        Vec3 contact;
        Vec3 target;
    };

    Framing(OrbitCamera& camera, const Scene& scene, const std::shared_ptr<const Frame>& frame,
            const Viewport& viewport)
        : camera_(camera), scene_(scene), frame_(frame), viewport_(viewport) {}

    void set_viewport(const Viewport& viewport);
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }

    /// Shows the box as large as it can be while no card covers it: once for each document, and
    /// only where the scene leaves the distance open. Returns whether the camera has moved.
    bool keep_clear_of(std::span<const Viewport> cards);

    void on_new_document() { is_new_ = may_be_covered_ = true; }
    /// `last` is null for a document's first frame.
    void on_new_frame(const Frame* last);

    std::optional<CloseUp> close_up;

private:
    OrbitCamera& camera_;
    const Scene& scene_;
    const std::shared_ptr<const Frame>& frame_;
    Viewport viewport_;
    bool may_be_covered_ = true;
    bool is_new_ = true;  // It is framed again once the layout is known.
};

}  // namespace carom
