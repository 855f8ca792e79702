#pragma once

#include <set>
#include <string>

#include "analysis/chart.hpp"
#include "overlay/offscreen_overlay.hpp"
#include "overlay/scene_figures.hpp"
#include "render/renderer.hpp"

namespace carom {

struct PictureStyle {
    glm::ivec2 size{1280, 720};
    bool light = false;
    bool labels = false;
    /// The least `text_scale` of an `OffscreenOverlay`. Above it, text grows with the picture.
    double least_text_scale = 0.7;

    bool operator==(const PictureStyle&) const = default;
};

/// What a labelled picture has above and beneath the scene.
struct PictureMargins {
    std::string title;
    bool has_time = false;
    bool has_plot = false;
    const Chart* chart = nullptr;   ///< Until there is one, the plot's strip stays empty.
    std::set<std::string> toggled;  ///< As for `traces_of`.
};

/// Makes a picture for a paper or a slide, or a frame of a film: the scene, and with labels its
/// figures, its title and its plot. It needs a current OpenGL context for all its life.
class PictureComposer {
public:
    explicit PictureComposer(const PictureStyle& style);

    [[nodiscard]] const PictureStyle& style() const { return style_; }
    /// What the margins leave, which must be the camera's viewport.
    [[nodiscard]] glm::ivec2 scene_size(const PictureMargins& margins) const;
    /// The renderer must have the figures' snapshot, in the style's theme.
    [[nodiscard]] Image compose(Renderer& renderer, const SceneFigures& figures,
                                const PictureMargins& margins);

private:
    [[nodiscard]] int head_height(const PictureMargins& margins) const;

    PictureStyle style_;
    double text_scale_;
    std::optional<OffscreenOverlay> overlay_;
};

}  // namespace carom
