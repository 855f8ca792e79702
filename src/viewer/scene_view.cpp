#include "viewer/scene_view.hpp"

#include <glad/gl.h>

#include <tuple>

#include "base/translation.hpp"
#include "overlay/collision_figure.hpp"
#include "overlay/legend.hpp"
#include "physics/neighbors/cells.hpp"
#include "render/zones.hpp"
#include "viewer/panels/seeing_panel.hpp"

namespace carom {
namespace {

/// The keys that `Renderer::set_snapshot` reads.
auto drawn_keys(const View& v) {
    return std::tie(v.up, v.color, v.color_map, v.arrows, v.trails, v.forces, v.center_of_mass,
                    v.cells, v.occlusion, v.obstacle_opacity, v.cut, v.cut_at, v.cut_reversed,
                    v.selected, v.color_range, v.shadows, v.piston, v.shell_opacity);
}

std::optional<Region> selected_region(const Session& session) {
    for (const Zone& zone : zones_of(session.frame()->snapshot)) {
        if (session.selection.index_in(zone.section) == zone.index) return zone.region;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Pane> panes_of(const Session& session) {
    return session.camera.panes(session.viewport().corner);
}

Pane pane_under(const Session& session, Vec2 pointer) {
    return panes_of(session)[session.camera.pane_at(pointer - session.viewport().corner)];
}

std::optional<Pick> SceneView::pick(const Session& session, Vec2 pointer) const {
    if (!shown_) return std::nullopt;
    const Pane pane = pane_under(session, pointer);
    return carom::pick(shown_->snapshot, view_, pane.lens, pane.size,
                       floor(pointer - pane.corner) + 0.5);
}

bool SceneView::follow(const Session& session, bool light) {
    const View& view = session.scene().view;
    const auto& frame = session.frame();
    if (!frame) return false;
    const std::optional<SceneEntry> entry = session.selection.entry();
    const bool is_as_selected = std::exchange(entry_, entry) == entry;
    if (!std::exchange(is_stale_, false) && frame == shown_ && is_as_selected &&
        drawn_keys(view) == drawn_keys(view_) && light == options_.light) {
        return false;
    }
    if (shown_ && frame->run != shown_->run) {
        // Each edit of a scene that is being set up starts it again.
        const bool is_set_up = std::exchange(openings_, session.openings()) == session.openings() &&
                               frame->snapshot.time == shown_->snapshot.time &&
                               frame->snapshot.spheres.size() <= few_spheres;
        renderer_.forget_run(is_set_up);
        ambient_occlusion_ = {};
    }
    shown_ = frame;
    view_ = view;
    options_ = {.selected_obstacle = session.selection.index_in("obstacle"),
                .light = light,
                .steady_colors = true,
                .selected_region = selected_region(session)};
    if (const auto place = view.cells ? selected_place(frame->snapshot, view) : std::nullopt)
        options_.cells = cells_around(frame->snapshot, *place);
    View drawn = view;
    if (frame->collision) drawn.arrows = false;  // Its figure has arrows, to another scale.
    renderer_.set_snapshot(frame->snapshot, drawn, options_);
    return true;
}

void SceneView::draw(const Session& session, const Window& window, bool refresh) {
    const Vec2 pixels = window.size_in_pixels();
    const Vec2 density = window.pixel_density();
    const Viewport& viewport = session.viewport();
    const glm::ivec2 corner = round(viewport.corner * density);
    const glm::ivec2 size =
        max(glm::ivec2(round((viewport.corner + viewport.size) * density)) - corner, 1);

    if (std::exchange(is_drawn_over_, false) || refresh) {
        const bool renewed = follow(session, theme::light);
        const bool turned = std::exchange(lens_, session.camera.lens()) != session.camera.lens();
        // A picture that stands still has time for the best.
        const bool at_rest = session.scene().view.paused && !session.camera.arcball().drag();
        const bool moving = !at_rest || renewed || turned;
        renderer_.set_occlusion(moving ? ambient_occlusion_.level() : AmbientOcclusion::fine);
        can_improve_ = at_rest && moving && ambient_occlusion_.level() != AmbientOcclusion::fine;
        renderer_.set_timing(moving && ambient_occlusion_.wants_timing());
        const auto timing = shown_ ? renderer_.draw(session.camera, size) : std::nullopt;
        if (timing) ambient_occlusion_.record(*timing);
    }
    if (!shown_) {
        const glm::vec3 backdrop{palette_of(theme::light).backdrop};
        glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        return;
    }
    renderer_.present({corner.x, static_cast<int>(pixels.y) - corner.y - size.y}, size);
}

SceneFigures SceneView::figures(const Session& session, const OrbitCamera& camera) const {
    return {camera,
            session.scene().view,
            shown_->snapshot,
            shown_->measurements,
            session.frame() ? session.frame()->collision : shown_->collision,
            renderer_.color_scale()};
}

void SceneView::draw_overlays(const Session& session) const {
    if (!shown_) return;
    SceneFigures all = figures(session, session.camera);
    const bool panels = session.scene().view.panels;
    all.with_legend = panels;
    all.with_axes = panels || session.camera.split();
    all.with_paths = panels && session.rotation_folds.keyframes;
    all.draw(session.viewport().corner);
}

Image SceneView::picture(const Session& session, PictureComposer& composer,
                         const PictureMargins& margins) {
    is_drawn_over_ = true;
    follow(session, composer.style().light);
    renderer_.set_occlusion(AmbientOcclusion::fine);
    const OrbitCamera camera = session.camera.fitted_to(composer.scene_size(margins));
    SceneFigures all = figures(session, camera);
    all.with_axes = shown_->snapshot.physics.dimensions == 3;
    return composer.compose(renderer_, all, margins);
}

void SceneView::draw_section(Session& session, Widgets& widgets) {
    if (draw_seeing_panel(session, widgets, ambient_occlusion_.level(), renderer_.color_scale()))
        refit_colors(session);
}

void SceneView::refit_colors(Session& session) {
    session.editor.view().color_range.reset();
    renderer_.refit_colors();
    is_stale_ = true;
}

void SceneView::offer_refit(Session& session, Widgets& widgets) {
    const std::optional<Pane> pane = legend_pane(session.camera, session.viewport().corner);
    const ColorScale& scale = renderer_.color_scale();
    if (!shown_ || !session.scene().view.panels || !pane || renderer_.colors_fit() ||
        !(scale.high > scale.low) || shown_->snapshot.spheres.empty())
        return;
    ImGui::SetNextWindowPos(to_imgui(ramp_top_right(*pane)), ImGuiCond_Always, {1, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.3F), em(0.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.5F), em(0.1F)});
    ImGui::Begin("refit", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    if (widgets.button("legend.refit", tr("Refit"), 0,
                       tr("Fit the scale to the spheres as they are now.")))
        refit_colors(session);
    ImGui::End();
    ImGui::PopStyleVar(2);
}

}  // namespace carom
