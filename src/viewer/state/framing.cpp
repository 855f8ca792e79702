#include "viewer/state/framing.hpp"

#include <utility>

#include "model/roster.hpp"

namespace carom {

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
