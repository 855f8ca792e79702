#include "viewer/state/selection.hpp"

namespace carom {

void Selection::clear() {
    editor_.view().selected.reset();
    entry_.reset();
    followed_.reset();
}

void Selection::select_sphere(std::int64_t id) {
    if (editor_.scene().view.selected != id || entry_) clear();
    editor_.view().selected = id;
}

void Selection::select(SceneEntry entry) {
    clear();
    entry_ = entry;
}

const Particle* Selection::sphere() const {
    const std::optional<std::int64_t> id = editor_.scene().view.selected;
    if (!frame_ || !id) return nullptr;
    const std::vector<Particle>& spheres = frame_->snapshot.spheres;
    if (place_ < spheres.size() && spheres[place_].id == *id) return &spheres[place_];
    if (missing_ == id) return nullptr;
    place_ = std::ranges::find(spheres, *id, &Particle::id) - spheres.begin();
    if (place_ < spheres.size()) return &spheres[place_];
    missing_ = id;
    return nullptr;
}

std::optional<SceneEntry> Selection::entry() const {
    const bool exists =
        entry_ && entry_->index < find_section(entry_->section)->entries(editor_.scene());
    return exists ? entry_ : std::nullopt;
}

std::optional<std::size_t> Selection::index_in(std::string_view section) const {
    const std::optional<SceneEntry> selected = entry();
    if (!selected || selected->section != section) return std::nullopt;
    return selected->index;
}

void Selection::follow() {
    const Particle* selected = sphere();
    if (!selected) return;
    followed_ = selected->position;
    camera_.orbit_around(selected->position);
}

void Selection::on_new_frame() {
    entry_ = entry();
    missing_.reset();
    if (const Particle* selected = sphere(); selected && followed_)
        camera_.shift(selected->position - *std::exchange(followed_, selected->position));
}

}  // namespace carom
