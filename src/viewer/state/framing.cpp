#include "viewer/state/framing.hpp"

#include <algorithm>
#include <utility>
#include <vector>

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
    if (scene_.view.distance || camera_.split() || !scene_.keyframes.empty() || !scene_.view.panels)
        return false;
    const Space box = outer_box(frame_->snapshot);
    std::vector<Viewport> avoided(cards.begin(), cards.end());
    // The edges of the viewport count as cards, with room for what is drawn around the box.
    const auto [low, size] = viewport_;
    const Vec2 margin{0.08 * std::min(size.x, size.y)};
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}}) {
        for (const double sign : {-1, 1})
            avoided.push_back({low + sign * side * (size - margin), size});
    }
    // The camera's own framing leaves room for any turn, which makes a long box look small. Further
    // back than these steps, the scene would lose more than a card takes from it.
    constexpr int most_steps = 14;
    for (int step = box.dimensions == 3 ? -most_steps : 0; step <= most_steps; ++step) {
        OrbitCamera trial = camera_;
        if (step != 0) trial.zoom(-0.2 * step, size / 2.0);
        const Pane pane{trial.lens(), low, size};
        if (std::ranges::any_of(avoided,
                                [&](const Viewport& card) { return covers(card, box, pane); }))
            continue;
        camera_ = trial;
        return step != 0;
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
