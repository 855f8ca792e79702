#include "viewer/widgets/key_rows.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "io/numbers.hpp"
#include "model/codec.hpp"

namespace carom {

double SliderScale::share_of(double value) const {
    if (linear) return (value - least) / (greatest - least);
    if (least == 0) return std::sqrt(value / greatest);
    return std::log(std::max(value, least) / least) / std::log(greatest / least);
}

double SliderScale::value_at(double share) const {
    if (linear) return std::round(std::lerp(least, greatest, share) * 100) / 100;
    const double value =
        least == 0 ? greatest * share * share : least * std::pow(greatest / least, share);
    return parse_number(fmt::format("{:.2g}", value)).value_or(value);
}

std::vector<std::string> material_names(const std::vector<Material>& materials,
                                        const std::string& none) {
    std::vector names{none};
    for (const Material& material : materials) names.push_back(tr_scene(material.name));
    return names;
}

void KeyRows::label(std::string_view name, float width) {
    ImGui::AlignTextToFramePadding();
    text(name, theme::dim);
    ImGui::SameLine(em(width));
}

void KeyRows::complaint(const std::string& path) const {
    const auto& complaint = editor_.complaint();
    if (!complaint || complaint->path != path) return;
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
    const std::optional<std::string> entry = widgets_.field(name, digits, width, help(path));
    if (!entry) return std::nullopt;
    const std::optional<double> number = parse_typed_number(*entry);
    if (!number) {
        editor_.complain(path,
                         tr("{} is not a number; type one like 0.5 or 1e6", in_quotes(*entry)));
    }
    return number;
}

std::optional<double> KeyRows::ask(const std::string& path, double shown, SliderScale scale,
                                   bool whole) {
    const float field_width = em(4.7F);
    const float slider_width =
        ImGui::GetContentRegionAvail().x - field_width - ImGui::GetStyle().ItemSpacing.x;
    std::optional<double> value;
    if (const auto share =
            widgets_.slider(path + ".slider", scale.share_of(shown), slider_width, help(path))) {
        value = whole ? std::round(scale.value_at(*share)) : scale.value_at(*share);
        if (value == shown) value.reset();
    }
    ImGui::SameLine();
    const std::optional<double> entered = typed(path, path, shown, field_width, whole);
    return entered ? entered : value;
}

void KeyRows::number(std::string_view name, const std::string& path, double shown,
                     SliderScale scale) {
    label(name);
    if (const auto value = ask(path, shown, scale)) editor_.set(path, {*value});
    complaint(path);
}

void KeyRows::integer(std::string_view name, const std::string& path, std::int64_t shown,
                      SliderScale scale) {
    label(name);
    if (const auto value = ask(path, static_cast<double>(shown), scale, true))
        editor_.set(path, {*value});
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
