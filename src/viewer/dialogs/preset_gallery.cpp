#include "viewer/dialogs/preset_gallery.hpp"

#include <algorithm>
#include <array>

#include "base/translation.hpp"
#include "frames/document.hpp"
#include "io/presets.hpp"

namespace carom {
namespace {

constexpr float least_tile_width = 9.3F;
constexpr float picture_shape = 1.6F;

/// Presets that lead their topics, the simplest first. Topics come in the order of their leaders.
constexpr auto leading_presets = std::to_array<std::string_view>(
    {"arcball", "headon", "glancing", "cradle", "drop", "superball", "billiards", "gas", "gas-law",
     "piston", "discs", "maxwell", "mixing", "brownian", "galton", "pile", "hourglass", "silo"});

std::ptrdiff_t rank_of(std::string_view name) {
    return std::ranges::find(leading_presets, name) - leading_presets.begin();
}

}  // namespace

void PresetGallery::list_presets() {
    for (const std::string_view name : preset_names())
        presets_.push_back({std::string(name), open_preset(name).loaded.scene});
    std::ranges::stable_sort(presets_, {},
                             [](const Preset& preset) { return rank_of(preset.name); });
    for (auto next = presets_.begin(); next != presets_.end();) {
        next = std::stable_partition(
            next, presets_.end(),
            [topic = next->scene.topic](auto& other) { return other.scene.topic == topic; });
    }
    std::vector<Scene> scenes;
    std::ranges::transform(presets_, std::back_inserter(scenes), &Preset::scene);
    pictures_.emplace(std::move(scenes));
}

bool PresetGallery::draw_tile(std::size_t place, float width, bool is_open, Widgets& widgets) {
    const auto& [name, scene] = presets_[place];
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high{low.x + width, low.y + std::round(width / picture_shape)};
    const bool clicked = ImGui::Button(("##" + name).c_str(), {width, high.y - low.y + em(2.5F)});
    widgets.describe("preset." + name, tr_scene(scene.description));

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    if (const auto texture = pictures_->texture(place)) {
        canvas.AddImageRounded(*texture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding,
                               ImDrawFlags_RoundCornersTop);
        widgets.locate("picture." + name, low, high);
    }
    const std::string title = broken_to_fit(tr_scene(scene.title), width - em(0.7F));
    const Vec2 middle{low.x + em(0.45F), high.y + em(1.25F)};
    canvas.PushClipRect({low.x, high.y}, ImGui::GetItemRectMax(), true);
    const double half = std::min<double>(size_of(title).y / 2, em(1));
    canvas.AddText(to_imgui(floor(middle - Vec2{0, half})), theme::text, title.c_str());
    canvas.PopClipRect();
    if (is_open || ImGui::IsItemHovered()) {
        canvas.AddRect(low, ImGui::GetItemRectMax(), is_open ? theme::accent : theme::dim, rounding,
                       0, em(0.12F));
    }
    return clicked;
}

std::optional<std::string> PresetGallery::draw(const std::string& open, Widgets& widgets) {
    if (!pictures_) list_presets();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::max(1, static_cast<int>((room + gap) / (em(least_tile_width) + gap)));
    const float width = std::floor(equal_width(columns));
    // A size that follows the text, so that resizing the window does not start the pictures again.
    const double pixels = 1.5 * em(least_tile_width) / ImGui::GetIO().FontGlobalScale;
    is_working_ = pictures_->step(round(Vec2{pixels, pixels / picture_shape}));

    std::optional<std::string> clicked;
    int free_columns = 0;
    for (std::size_t first = 0, end = 0; first < presets_.size(); first = end) {
        const std::string& topic = presets_[first].scene.topic;
        while (end < presets_.size() && presets_[end].scene.topic == topic) ++end;
        const auto count = static_cast<int>(end - first);
        // A small topic shares the row of the one before it.
        if (count <= free_columns) {
            ImGui::SameLine();
        } else {
            free_columns = columns;
        }
        free_columns = std::max(0, free_columns - count);
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        text(tr_scene(topic), theme::dim);
        widgets.describe("topic." + presets_[first].name, {});
        for (int i = 0; i < count; ++i) {
            const std::string& name = presets_[first + i].name;
            if (i % columns != 0) ImGui::SameLine();
            if (draw_tile(first + i, width, name == open, widgets)) clicked = name;
        }
        ImGui::EndGroup();
    }
    return clicked;
}

}  // namespace carom
