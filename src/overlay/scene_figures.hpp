#pragma once

#include "camera/orbit_camera.hpp"
#include "carom/simulation.hpp"
#include "physics/contact/collision.hpp"
#include "render/color_scale.hpp"

namespace carom {

/// All that is drawn over the scene, alike in the window and in pictures.
struct SceneFigures {
    const OrbitCamera& camera;
    const View& view;
    const Snapshot& snapshot;
    const Measurements& measurements;
    const std::optional<Collision>& collision;
    const ColorScale& colors;
    bool with_legend = true;
    bool with_axes = true;
    /// They are drawn anyway while the ball is pinned or the view is split.
    bool with_paths = false;

    /// `corner` is that of the camera's viewport.
    void draw(Vec2 corner) const;
};

/// The one in whose corner the legend stands, if any has room for it.
[[nodiscard]] std::optional<Pane> legend_pane(const OrbitCamera& camera, Vec2 corner);

}  // namespace carom
