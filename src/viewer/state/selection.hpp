#pragma once

#include "camera/orbit_camera.hpp"
#include "viewer/state/scene_editor.hpp"

namespace carom {

/// What the user has selected: a sphere, an entry of the scene such as an obstacle, or nothing. A
/// sphere's id is kept in `view.selected`, so that it is saved.
class Selection {
public:
    Selection(SceneEditor& editor, OrbitCamera& camera, const std::shared_ptr<const Frame>& frame)
        : editor_(editor), camera_(camera), frame_(frame) {}

    void clear();
    void select_sphere(std::int64_t id);
    void select(SceneEntry entry);

    /// Null unless the frame has it.
    [[nodiscard]] const Particle* sphere() const;
    /// Empty unless the scene has it.
    [[nodiscard]] std::optional<SceneEntry> entry() const;
    /// The index of the entry, if it belongs to that section.
    [[nodiscard]] std::optional<std::size_t> index_in(std::string_view section) const;
    [[nodiscard]] bool empty() const { return !frame_ || (!sphere() && !entry()); }

    /// Makes the camera orbit the selected sphere, and go along with it.
    void follow();
    void stop_following() { followed_.reset(); }
    [[nodiscard]] bool is_following() const { return followed_.has_value(); }

    void on_new_frame();

private:
    SceneEditor& editor_;
    OrbitCamera& camera_;
    const std::shared_ptr<const Frame>& frame_;
    std::optional<SceneEntry> entry_;
    std::optional<Vec3> followed_;   // Where the sphere was in the last frame.
    mutable std::size_t place_ = 0;  // Where in a snapshot it was last found.
    // An id that this frame lacks. It stays selected, since rewinding may bring it back.
    mutable std::optional<std::int64_t> missing_;
};

}  // namespace carom
