#pragma once

#include <optional>

#include "analysis/recorder.hpp"
#include "frames/frame.hpp"
#include "overlay/picture_composer.hpp"

namespace carom::cli {

/// Turns the frames of a run or a file into pictures. It needs a current OpenGL context.
class PictureMaker {
public:
    /// The scene must outlive it. `has_time` says whether labels include the clock.
    PictureMaker(const Scene& scene, const PictureStyle& style, bool is_film, bool has_time);

    /// Frames come in order. The first one's box is framed, and all feed the trails and the plot.
    /// A plot of one moment is averaged over those that are `charted`.
    void show(Frame frame, bool charted = true);
    /// Of the last frame. The camera is on its path after `seconds` of playback, if those are
    /// given, and then turned by `turntable` radians.
    [[nodiscard]] Image picture(std::optional<double> seconds, double turntable = 0);

private:
    const Scene& scene_;
    bool is_film_;
    Renderer renderer_;
    PictureComposer composer_;
    PictureMargins margins_;
    std::optional<OrbitCamera> camera_;
    std::shared_ptr<const Frame> frame_;
    ChartRecorder recorder_;
    Chart chart_;
};

}  // namespace carom::cli
