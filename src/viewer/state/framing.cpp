#include "viewer/state/framing.hpp"

#include <algorithm>
#include <utility>

#include "model/roster.hpp"

namespace carom {
namespace {

/// Whether any edge of the box passes behind the card.
bool covers(const Viewport& card, const Space& box, const Pane& pane) {
    constexpr int points_on_an_edge = 32;
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        Vec3 share{0};
        share[(axis + 1) % 3] = edge % 2;
        share[(axis + 2) % 3] = edge % 4 < 2 ? 0 : 1;
        if (box.dimensions == 2 && axis == 2) continue;
        for (int i = 0; i <= points_on_an_edge; ++i) {
            share[axis] = static_cast<double>(i) / points_on_an_edge;
            if (box.dimensions == 2) share.z = 0.5;
            const std::optional<Vec2> pixel = pane.project(box.low + share * box.size);
            if (pixel && all(greaterThan(*pixel, card.corner)) &&
                all(lessThan(*pixel, card.corner + card.size))) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

bool Framing::keep_clear_of(std::span<const Viewport> cards) {
    if (!frame_ || is_new_ || !std::exchange(may_be_covered_, false)) return false;
    if (scene_.view.distance || camera_.split() || camera_.on_path()) return false;
    // Further back, the scene would lose more than the card takes from it.
    constexpr int most_steps = 12;
    OrbitCamera trial = camera_;
    for (int step = 0; step <= most_steps; ++step) {
        const Pane pane = trial.panes(viewport_.corner).front();
        const Space box = outer_box(frame_->snapshot);
        if (std::ranges::none_of(cards,
                                 [&](const Viewport& card) { return covers(card, box, pane); })) {
            camera_ = trial;
            return step > 0;
        }
        trial.zoom(-0.2, viewport_.size / 2.0);
    }
    return false;
}

void Framing::set_viewport(const Viewport& viewport) {
    viewport_ = viewport;
    if (std::exchange(is_new_, false)) {
        camera_ = OrbitCamera(
            scene_, frame_ ? outer_box(frame_->snapshot) : Space(with_packing_applied(scene_)),
            viewport.size);
    }
    camera_.set_viewport(viewport.size);
    camera_.follow(scene_);
}

void Framing::on_new_frame(const Frame* last) {
    const Space box = outer_box(frame_->snapshot);
    if (is_new_ && !last) camera_ = OrbitCamera(scene_, box, viewport_.size);
    // A camera that followed a piston would hide its motion.
    if (!last || last->run != frame_->run) {
        camera_.refit(box);
        if (camera_.on_path() && !scene_.view.paused) camera_.go_to_path(0, true);
    }
    camera_.set_scene(scene_, box);
}

}  // namespace carom
