#include "viewer/panels/seeing_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

void draw_colors(Session& session, Widgets& widgets) {
    View& view = session.editor.view();
    std::vector<std::string> names(color_quantities.begin(), color_quantities.end());
    const auto offer = [&](const std::string& name) {
        const auto found = std::ranges::find(names, name);
        const auto place = static_cast<std::size_t>(found - names.begin());
        if (found == names.end()) names.push_back(name);
        return place;
    };
    if (session.frame() && session.frame()->snapshot.columns) {
        for (const Column& column : *session.frame()->snapshot.columns) offer(column.name);
    }
    const std::size_t chosen = offer(view.color);
    std::vector<std::string> labels = names;
    for (std::size_t i = 0; i < color_quantities.size(); ++i) labels[i] = tr_scene(names[i]);
    KeyRows::label(tr("Colour by"));
    if (view.forces) {
        text(tr("the normal force"));
    } else if (const auto picked =
                   widgets.pick("view.color", labels, chosen, KeyRows::help("view.color"))) {
        if (view.color != names[*picked]) view.color_range.reset();
        view.color = names[*picked];
    }

    if (view.color == "material" && !view.forces) return;
    KeyRows::label(tr("Colours"));
    if (const auto picked = widgets.pick(
            "view.color_map", {tr_scene("dusk"), "viridis", "inferno", tr_scene("gray")},
            static_cast<std::size_t>(view.color_map), KeyRows::help("view.color_map"))) {
        view.color_map = static_cast<ColorMap>(*picked);
    }
}

/// Returns whether the user asks for a refit.
bool draw_color_range(Session& session, Widgets& widgets, const ColorScale& scale) {
    const View& view = session.scene().view;
    if (view.forces || view.color == "material") return false;
    const std::string path = "view.color_range";
    KeyRows rows(widgets, session.editor);
    KeyRows::label(tr("Scale"));
    const float width = equal_width(3);
    const auto low = rows.typed(path, path + ".low", scale.low, width, false);
    ImGui::SameLine();
    const auto high = rows.typed(path, path + ".high", scale.high, width, false);
    const std::array range{low.value_or(scale.low), high.value_or(scale.high)};
    if ((low || high) && range[0] < range[1]) {
        session.editor.set(path, Codec<std::array<double, 2>>::encode(range));
    } else if (low || high) {
        session.editor.complain(path, tr("The scale must end above where it starts."));
    }
    ImGui::SameLine();
    const bool refits = widgets.button(path + ".refit", tr("Refit"), width,
                                       tr("Fit the scale to the spheres as they are now."));
    rows.complaint(path);
    return refits;
}

void draw_opacities(Session& session, Widgets& widgets) {
    const Scene& scene = session.scene();
    KeyRows rows(widgets, session.editor);
    if (!scene.obstacles.empty())
        rows.number(tr("Obstacles"), "view.obstacle_opacity", scene.view.obstacle_opacity,
                    {0, 1, true});
    const auto may_be_clear = [](const Obstacle& o) { return o.hollow || o.mesh; };
    if (scene.physics.dimensions == 3 && std::ranges::any_of(scene.obstacles, may_be_clear))
        rows.number(tr("Shells"), "view.shell_opacity", scene.view.shell_opacity, {0, 1, true});
}

void draw_figures(View& view, Widgets& widgets, AmbientOcclusion in_motion) {
    const float second_column = ImGui::GetCursorPosX() + equal_width(2);
    const auto option = [&](const std::string& key, const char* label, bool& value) {
        widgets.checkbox(key, label, value, KeyRows::help(key));
    };
    option("view.arrows", tr("Velocity arrows"), view.arrows);
    ImGui::SameLine(second_column);
    option("view.trails", tr("Trails"), view.trails);
    option("view.center_of_mass", tr("Centre of mass"), view.center_of_mass);
    ImGui::SameLine(second_column);
    option("view.cells", tr("Grid cells"), view.cells);
    if (view.cells && !view.selected) text(tr("Click a sphere to see its cells."), theme::dim);
    option("view.forces", tr("Force chains"), view.forces);
    ImGui::SameLine(second_column);
    ImGui::BeginDisabled(view.forces);
    option("view.occlusion", tr("Shade crevices"), view.occlusion);
    ImGui::EndDisabled();
    ImGui::BeginDisabled(view.forces);
    option("view.shadows", tr("Shadows"), view.shadows);
    ImGui::EndDisabled();
    ImGui::SameLine(second_column);
    option("view.piston", tr("Piston"), view.piston);
    if (!view.occlusion || view.forces || in_motion == AmbientOcclusion::fine) return;
    text(in_motion == AmbientOcclusion::none ? tr("Crevices are shaded only while paused.")
                                             : tr("Crevices are shaded finer while paused."),
         theme::dim);
    widgets.describe("view.occlusion.reduced", tr("It has stepped down to keep motion smooth."));
}

void draw_cut(Session& session, Widgets& widgets) {
    View& view = session.editor.view();
    const int dimensions = session.scene().physics.dimensions;
    KeyRows::label(tr("Cut across"));
    const float width = equal_width(dimensions + 1);
    for (int axis = 0; axis < dimensions; ++axis) {
        const std::string name(1, "xyz"[axis]);
        const bool chosen = view.cut == static_cast<Axis>(axis);
        if (widgets.choice("view.cut." + name, name.c_str(), chosen, width,
                           KeyRows::help("view.cut"))) {
            view.cut = chosen ? std::nullopt : std::optional(static_cast<Axis>(axis));
            // The cut opens toward the eye.
            if (!chosen) view.cut_reversed = session.camera.lens().rotation[axis].z < 0;
        }
        ImGui::SameLine();
    }
    if (widgets.choice("view.cut.off", tr("Off"), !view.cut, width, tr("Show the whole scene.")))
        view.cut.reset();
    if (!view.cut) return;
    KeyRows(widgets, session.editor).number(tr("At"), "view.cut_at", view.cut_at, {0, 1, true});
    KeyRows::label("");
    widgets.checkbox("view.cut_reversed", tr("Keep the high side"), view.cut_reversed,
                     KeyRows::help("view.cut_reversed"));
}

void draw_preferences(Session& session, Widgets& widgets) {
    const std::string_view remembered =
        tr("It is remembered for next time, and is no part of the scene.");
    Preferences wanted = session.preferences;
    KeyRows::label(tr("Theme"));
    const float half = equal_width(2);
    if (widgets.choice("theme.dark", tr("Dark"), !wanted.light, half, remembered))
        wanted.light = false;
    ImGui::SameLine();
    if (widgets.choice("theme.light", tr("Light"), wanted.light, half, remembered))
        wanted.light = true;

    KeyRows::label(tr("Text size"));
    const float quarter = equal_width(4);
    for (const double scale : {1.0, 1.25, 1.5, 2.0}) {
        if (scale > 1) ImGui::SameLine();
        if (widgets.choice(fmt::format("text_scale.{}", scale),
                           localized(fmt::format("{}×", scale)).c_str(), scale == wanted.text_scale,
                           quarter, remembered)) {
            wanted.text_scale = scale;
        }
    }

    KeyRows::label(tr("Language"));
    const auto& languages = session.languages->all();
    std::vector<std::string> names;
    std::ranges::transform(languages, std::back_inserter(names), &Languages::Language::name);
    if (const auto picked =
            widgets.pick("language", names, session.languages->spoken(), remembered)) {
        wanted.language = languages[*picked].code;
        session.languages->speak(wanted.language);
    }
    if (std::exchange(session.preferences, wanted) != wanted) session.remember_preferences();
}

}  // namespace

bool draw_seeing_panel(Session& session, Widgets& widgets, AmbientOcclusion in_motion,
                       const ColorScale& scale) {
    if (!widgets.fold("fold.seeing", tr("Seeing"), "")) return false;
    draw_colors(session, widgets);
    const bool refits = draw_color_range(session, widgets, scale);
    draw_figures(session.editor.view(), widgets, in_motion);
    draw_cut(session, widgets);
    draw_opacities(session, widgets);
    draw_preferences(session, widgets);
    return refits;
}

}  // namespace carom
