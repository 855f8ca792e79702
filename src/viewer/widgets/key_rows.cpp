#include "viewer/widgets/key_rows.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"

namespace carom {

std::vector<std::string> material_names(const std::vector<Material>& materials,
                                        const std::string& none) {
    std::vector names{none};
    for (const Material& material : materials) names.push_back(tr_scene(material.name));
    return names;
}

void KeyRows::label(std::string_view name, float width) {
    if (ImGui::GetCursorPosX() + size_of(name).x + em(0.2F) > em(width)) {
        wrapped_text(name, theme::dim);
        name = {};
    }
    ImGui::AlignTextToFramePadding();
    text(name, theme::dim);
    ImGui::SameLine(em(width));
}

void KeyRows::complaint(const std::string& path) const {
    const auto& complaint = editor_.complaint();
    if (!complaint || complaint->path != path) return;
    if (widgets_.callout(path + ".complaint", complaint->message)) return;
    wrapped_text(complaint->message, theme::warning);
    widgets_.describe(path + ".complaint", {});
    // A message that appears beneath the window's edge would go unseen.
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) || !editor_.take_fresh_complaint()) return;
    if (ImGui::GetItemRectMax().y > ImGui::GetWindowHeight()) ImGui::SetScrollHereY(1);
}

std::optional<double> KeyRows::typed(const std::string& path, const std::string& name, double shown,
                                     float width, bool whole) {
    const std::string digits =
        whole ? fmt::format("{:.0f}", shown) : localized(fmt::format("{:.4g}", shown + 0.0));
    const std::optional<std::string> entry =
        widgets_.field(unique(name), digits, width, help(path));
    if (!entry) return std::nullopt;
    const std::optional<double> number = parse_typed_number(*entry);
    if (!number) {
        editor_.complain(path,
                         tr("{} is not a number; type one like 0.5 or 1e6", in_quotes(*entry)));
    }
    return number;
}

std::optional<double> KeyRows::ask(const std::string& path, double shown, SliderScale scale,
                                   const Extras& extras) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float field_width = em(extras.has_units ? 5.6F : 4.7F);
    const float slider_width = ImGui::GetContentRegionAvail().x - field_width - style.ItemSpacing.x;
    const double knob = extras.goal.value_or(shown);
    std::optional<double> value;
    if (const auto share = widgets_.slider(unique(path + extras.tag + ".slider"),
                                           scale.share_of(knob), slider_width, help(path))) {
        value = extras.whole ? std::round(scale.value_at(*share)) : scale.value_at(*share);
        if (value == knob) value.reset();
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (knob != shown) {
        const ImVec2 low = ImGui::GetItemRectMin();
        const float x = low.x + style.GrabMinSize / 2 + 2 +
                        (slider_width - style.GrabMinSize - 4) *
                            static_cast<float>(std::clamp(scale.share_of(shown), 0.0, 1.0));
        canvas.AddLine({x, low.y + 2}, {x, ImGui::GetItemRectMax().y - 2}, theme::text, em(0.1F));
    }
    ImGui::SameLine();
    const auto entered = typed(path, path + extras.tag, shown, field_width, extras.whole);
    const auto left = static_cast<float>(field_width - size_of(extras.unit).x - em(0.25F));
    if (!ImGui::IsItemActive() && style.FramePadding.x + size_of(number_text(shown)).x < left) {
        const ImVec2 low = ImGui::GetItemRectMin();
        canvas.AddText({std::round(low.x + left), low.y + style.FramePadding.y}, theme::dim,
                       extras.unit.c_str());
    }
    return entered ? entered : value;
}

void KeyRows::number(std::string_view name, const std::string& path, double shown,
                     SliderScale scale) {
    label(name);
    if (const auto value = ask(path, shown, scale)) editor_.set(path, {*value});
    complaint(path);
}

std::optional<KeyRows::Part> KeyRows::ask_part(const std::string& path, Vec3 shown, int first,
                                               int end, const std::string& tag) {
    const float width = equal_width(end - first);
    std::optional<Part> part;
    for (int axis = first; axis < end; ++axis) {
        if (axis > first) ImGui::SameLine();
        const auto value = typed(path, path + tag + '.' + "xyz"[axis], shown[axis], width, false);
        // A stripe in the axis' colour says which part this is.
        const ImVec2 low = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {low.x, low.y + em(0.3F)}, {low.x + em(0.13F), ImGui::GetItemRectMax().y - em(0.3F)},
            theme::axes.at(axis));
        if (value) part = {axis, *value};
    }
    return part;
}

void KeyRows::vector(std::string_view name, const std::string& path, Vec3 shown, int parts) {
    label(name);
    if (const auto part = ask_part(path, shown, 0, parts)) {
        shown[part->axis] = part->value;
        editor_.set(path, Codec<Vec3>::encode(shown));
    }
    complaint(path);
}

}  // namespace carom
