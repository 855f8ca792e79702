#pragma once

#include "viewer/panels/material_panel.hpp"

namespace carom {

/// The keys of one document's scene. It draws nothing until the spheres are placed.
class ScenePanel {
public:
    /// The few that the scene asks for, or that suit it.
    void draw_lesson(Session& session, Widgets& widgets);
    /// All: those that apply at once, those that restart it, materials, walls and the solver.
    void draw(Session& session, Widgets& widgets);

private:
    [[nodiscard]] std::optional<ControlRows> rows_for(Session& session, Widgets& widgets);
    /// The path of the fill or the import that the rows edit; empty if there is none.
    [[nodiscard]] std::string choose_group(const Scene& scene, Widgets& widgets);

    std::size_t chosen_ = 0;
    std::unique_ptr<Sliders> sliders_;
    MaterialPanel materials_;
};

}  // namespace carom
