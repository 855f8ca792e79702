#include "viewer/dialogs/preset_gallery.hpp"

#include <algorithm>

#include "base/translation.hpp"
#include "frames/document.hpp"
#include "io/presets.hpp"

namespace carom {
namespace {

struct Preset {
    std::string name;
    std::string title;
    std::string description;
};

std::vector<Preset> list_presets() {
    std::vector<Preset> presets;
    for (const std::string_view name : preset_names()) {
        const Scene scene = open_preset(name).loaded.scene;
        presets.push_back({std::string(name), scene.title, scene.description});
    }
    std::ranges::stable_partition(presets, [](const Preset& p) { return p.name == "gas"; });
    return presets;
}

}  // namespace

std::optional<std::string> draw_preset_gallery(const std::string& open, Widgets& widgets) {
    static const std::vector<Preset> presets = list_presets();
    const auto columns = static_cast<std::size_t>(std::max(1.0F, right_edge() / em(17)));
    const float width = std::floor(equal_width(static_cast<int>(columns)));
    const float inset = std::round(em(0.65F));
    const auto lines_of = [&](const Preset& preset) {
        return broken_to_fit(tr_scene(preset.description), width - 2 * inset);
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::optional<std::string> clicked;
    for (std::size_t first = 0; first < presets.size(); first += columns) {
        const auto row =
            std::span(presets).subspan(first, std::min(columns, presets.size() - first));
        float height = 0;
        for (const Preset& preset : row)
            height = std::max(height, static_cast<float>(size_of(lines_of(preset)).y));
        for (const Preset& preset : row) {
            if (&preset != row.data()) ImGui::SameLine();
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            if (ImGui::Button(("##" + preset.name).c_str(), {width, height + em(1.3F) + 2 * inset}))
                clicked = preset.name;
            widgets.describe("preset." + preset.name, {});
            const float left = corner.x + inset;
            canvas.AddText(theme::heading_font(), em(1), {left, corner.y + inset},
                           preset.name == open ? theme::accent : theme::text,
                           tr_scene(preset.title).c_str());
            canvas.AddText({left, std::round(corner.y + inset + em(1.3F))}, theme::dim,
                           lines_of(preset).c_str());
        }
    }
    return clicked;
}

}  // namespace carom
