#pragma once

#include "overlay/picture_composer.hpp"
#include "platform/window.hpp"
#include "render/pick.hpp"
#include "render/renderer.hpp"
#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The scene's one pane, or the split view's, in window coordinates.
[[nodiscard]] std::vector<Pane> panes_of(const Session& session);
/// The one under the pointer.
[[nodiscard]] Pane pane_under(const Session& session, Vec2 pointer);

/// The picture of the scene, and the figures drawn over it.
class SceneView {
public:
    /// Without `refresh` it shows the last picture again.
    void draw(const Session& session, const Window& window, bool refresh);
    /// Whether the picture is of a paused scene, and the next draw would shade it better.
    [[nodiscard]] bool can_improve() const { return can_improve_; }
    void draw_overlays(const Session& session) const;
    /// A button on the legend, once the held colour scale no longer fits.
    void offer_refit(Session& session, Widgets& widgets);
    /// The scene as the window shows it, but in the composer's size and theme. It needs a frame.
    [[nodiscard]] Image picture(const Session& session, PictureComposer& composer,
                                const PictureMargins& margins);
    /// Its part of the panel.
    void draw_section(Session& session, Widgets& widgets);

    /// What the picture on the screen shows under a pointer in window coordinates.
    [[nodiscard]] std::optional<Pick> pick(const Session& session, Vec2 pointer) const;
    /// The frame that the picture shows, in which a `Pick` has its places. Null at first.
    [[nodiscard]] const std::shared_ptr<const Frame>& shown() const { return shown_; }

private:
    /// Gives the renderer what has changed, and returns whether anything has.
    bool follow(const Session& session, bool light);
    [[nodiscard]] SceneFigures figures(const Session& session, const OrbitCamera& camera) const;
    void refit_colors(Session& session);

    Renderer renderer_;
    AdaptiveAmbientOcclusion ambient_occlusion_;
    std::shared_ptr<const Frame> shown_;
    View view_;
    DrawOptions options_;
    std::optional<SceneEntry> entry_;  // The selected one.
    int openings_ = 0;
    bool is_stale_ = false;
    Lens lens_;
    bool can_improve_ = false;
    bool is_drawn_over_ = false;  // By a picture.
};

}  // namespace carom
