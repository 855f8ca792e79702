#pragma once

#include "frames/frame_source.hpp"
#include "io/trajectory.hpp"
#include "sim/engine.hpp"

namespace carom {

/// Of a film that lasts until the scene's last keyframe; at least 1.
[[nodiscard]] std::size_t frames_through_keyframes(const Scene& scene, int fps);

/// Evenly spaced frames of a source, as a film shows them. A picture shows only the last, and has
/// earlier ones only to draw trails or, `with_plot`, a plot.
class FrameSequence {
public:
    /// `fps` is that of a film, and a picture has none. Without a `duration`, a film takes five
    /// seconds of playback or those of its keyframes, through which a paused scene stands still,
    /// and a picture shows the start.
    FrameSequence(const Scene& scene, EngineOptions options, std::optional<double> duration,
                  std::optional<int> fps, bool with_plot = false);
    /// A film goes from `frame` to the file's end, and a picture shows that frame.
    FrameSequence(const std::shared_ptr<Trajectory>& file, std::size_t frame, bool is_film,
                  bool with_plot = false);

    /// Its view and gravity, for the camera.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// At least 1.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// How far it has come, from 0 to 1.
    [[nodiscard]] double share_done() const;

    /// Works toward a frame for a few milliseconds, and returns whether it arrived. Frames are
    /// asked for in order.
    bool go_to(std::size_t index);
    /// The same toward the next collision of a run: of the selected sphere, if there is one.
    bool go_to_collision();
    /// The frame that it has come to.
    [[nodiscard]] Frame read() { return source_->read({.detail = detail_for(scene_.view)}); }
    [[nodiscard]] Notes take_notes() { return source_->take_notes(); }

private:
    Scene scene_;
    std::unique_ptr<FrameSource> source_;
    std::size_t size_ = 1;
    // Positions of the source.
    double first_ = 0;
    double last_ = 0;
    double interval_ = 1;
};

}  // namespace carom
