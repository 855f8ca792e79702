#include "frames/set_up.hpp"

namespace carom {

bool can_be_set_up(const Scene& scene) {
    // Each such edit starts the scene again.
    constexpr std::size_t most_listed = 1000;
    return scene.fills.empty() && !scene.imported && !scene.box.packing &&
           scene.spheres.size() < most_listed;
}

void keep_set_up(const Scene& running, Scene& edited) {
    if (can_be_set_up(running) && edited.box.size == running.box.size)
        edited.spheres = running.spheres;
}

}  // namespace carom
