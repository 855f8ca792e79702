#include "cli/graphics/picture_maker.hpp"

#include <utility>

#include "frames/observation.hpp"
#include "physics/neighbors/cells.hpp"

namespace carom::cli {

PictureMaker::PictureMaker(const Scene& scene, const PictureStyle& style, bool is_film,
                           bool has_time)
    : scene_(scene),
      is_film_(is_film),
      composer_(style),
      margins_{scene.title, has_time, style.labels && scene.view.plot != Plot::none, &chart_} {}

void PictureMaker::show(Frame frame, bool charted) {
    frame_ = std::make_shared<const Frame>(std::move(frame));
    const Snapshot& snapshot = frame_->snapshot;
    if (!camera_) {
        // A picture keeps a view of its own, whether or not the window would play the keyframes.
        Scene stand{.physics = scene_.physics, .view = scene_.view, .keyframes = scene_.keyframes};
        stand.view.paused = true;
        camera_.emplace(stand, outer_box(snapshot), composer_.scene_size(margins_));
    }

    View view = scene_.view;
    // A collision's figure has arrows, to another scale.
    if (frame_->collision && composer_.style().labels) view.arrows = false;
    DrawOptions options{.light = composer_.style().light, .steady_colors = is_film_};
    if (const auto place = view.cells ? selected_place(snapshot, view) : std::nullopt)
        options.cells = cells_around(snapshot, *place);
    renderer_.set_snapshot(snapshot, view, options);

    if (!margins_.has_plot) return;
    recorder_.record(observation_of(frame_, view));
    if (charted) chart_ = recorder_.chart(ChartChoice::of(view));
}

Image PictureMaker::picture(std::optional<double> seconds, double turntable) {
    OrbitCamera camera = camera_.value();
    if (seconds) camera.go_to_path(*seconds);
    if (turntable != 0) camera.turn_about_up(turntable);
    return composer_.compose(renderer_,
                             {.camera = camera,
                              .view = scene_.view,
                              .snapshot = frame_->snapshot,
                              .measurements = frame_->measurements,
                              .collision = frame_->collision,
                              .colors = renderer_.color_scale(),
                              .with_axes = frame_->snapshot.physics.dimensions == 3},
                             margins_);
}

}  // namespace carom::cli
