#include "viewer/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace carom {
namespace {

constexpr double tooltip_delay = 0.5;

}  // namespace

bool Widgets::shows(const std::string& name) const {
    return map_.find('\n' + name + ' ') != std::string::npos || map_.starts_with(name + ' ');
}

void Widgets::begin_frame() {
    map_.clear();
    tooltip_pending_ = false;
}

void Widgets::locate(const std::string& name, ImVec2 low, ImVec2 high) {
    map_ += fmt::format("{} {:.0f} {:.0f} {:.0f} {:.0f}\n", name, low.x, low.y, high.x, high.y);
}

void Widgets::describe(const std::string& name, std::string_view tooltip) {
    locate(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const ImVec2 low = ImGui::GetWindowPos();
    const ImVec2 high{low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight()};
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    if (ImGui::GetScrollMaxY() > 0 && (middle < low.y + 2 || middle > high.y - 2)) {
        map_.insert(map_.size() - 1, middle < low.y + 2 ? " above" : " below");
        locate(name + ".window", low, high);
    }
    if (ImGui::IsItemActive()) {
        hovered_ = name;
        hovered_since_.reset();
        return;
    }
    if (tooltip.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) {
        if (hovered_ == name) hovered_.clear();
        return;
    }
    if (hovered_ != name) hovered_since_ = ImGui::GetTime();
    hovered_ = name;
    if (!hovered_since_) return;
    const double waited = ImGui::GetTime() - *hovered_since_;
    // A tooltip's window is measured in one frame and shown in the next.
    tooltip_pending_ = waited < tooltip_delay + 0.3;
    if (waited < tooltip_delay) return;
    ImGui::BeginTooltip();
    wrapped_text(tooltip, theme::text, std::min(em(20), ImGui::GetIO().DisplaySize.x - em(3)));
    ImGui::EndTooltip();
}

bool Widgets::callout(const std::string& name, std::string_view message) {
    const Vec2 padding{em(0.7F), em(0.5F)};
    const double left = ImGui::GetWindowWidth() + em(0.6F);
    const double room = std::min<double>(ImGui::GetIO().DisplaySize.x - left - em(2.2F), em(22));
    if (ImGui::GetWindowPos().x > 0 || room < em(12)) return false;
    if (!ImGui::IsItemVisible()) return true;
    const std::string lines = broken_to_fit(message, static_cast<float>(room));
    const double row = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    const Vec2 size = size_of(lines) + 2.0 * padding;
    const Vec2 low = round(Vec2{left, row - em(1)});
    // Over the time bar and the plot too, but beneath a dialog.
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImDrawList& canvas = *ImGui::GetForegroundDrawList();
        const Vec2 shown{low.x, std::min<double>(low.y, ImGui::GetIO().DisplaySize.y - size.y)};
        canvas.AddRectFilled(to_imgui(shown), to_imgui(shown + size), theme::well, em(0.4F));
        canvas.AddTriangleFilled(to_imgui({left - em(0.5F), row}),
                                 to_imgui({left + 1, row - em(0.5F)}),
                                 to_imgui({left + 1, row + em(0.5F)}), theme::well);
        canvas.AddText(to_imgui(floor(shown + padding)), theme::warning, lines.c_str());
    }
    locate(name, to_imgui(low), to_imgui(low + size));
    return true;
}

bool Widgets::choice(const std::string& name, const char* label, bool chosen, float width,
                     std::string_view tooltip) {
    if (chosen) {
        ImGui::PushStyleColor(ImGuiCol_Button, theme::selected);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::selected);
    }
    const bool pressed = ImGui::Button(fmt::format("{}###{}", label, name).c_str(), {width, 0});
    if (chosen) ImGui::PopStyleColor(2);
    describe(name, tooltip);
    return pressed;
}

bool Widgets::icon(const std::string& name, Icon icon, std::string_view tooltip, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = button(name, "", std::round(em(1.8F)), tooltip);
    ImGui::EndDisabled();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    draw_icon(icon, Vec2{low.x + high.x, low.y + high.y} / 2.0,
              enabled ? theme::text : theme::faded(theme::dim, 0.5));
    return pressed;
}

bool Widgets::title_bar(const std::string& button_name, std::string_view title) {
    const float right = right_edge();
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::SameLine(right - em(1.8F));
    return icon(button_name, Icon::close, {});
}

bool Widgets::checkbox(const std::string& name, const char* label, bool& value,
                       std::string_view tooltip) {
    const bool changed = ImGui::Checkbox(fmt::format("{}###{}", label, name).c_str(), &value);
    describe(name, tooltip);
    return changed;
}

std::optional<std::size_t> Widgets::pick(const std::string& name,
                                         const std::vector<std::string>& items, std::size_t chosen,
                                         std::string_view tooltip) {
    // Names come from files, so they are drawn as plain text and never used as labels.
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float room = equal_width(1) - ImGui::GetFrameHeight();
    ImGui::SetNextItemWidth(equal_width(1));
    const bool open = ImGui::BeginCombo(("##" + name).c_str(), "");
    canvas.PushClipRect(corner, {corner.x + room, corner.y + ImGui::GetFrameHeight()}, true);
    canvas.AddText({corner.x + padding.x, corner.y + padding.y}, theme::text,
                   items.at(chosen).c_str());
    canvas.PopClipRect();
    if (!open) {
        describe(name, tooltip);
        return std::nullopt;
    }
    std::optional<std::size_t> picked;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (ImGui::Selectable(fmt::format("##{}", i).c_str(), i == chosen)) picked = i;
        describe(fmt::format("{}.{}", name, i), {});
        ImGui::SameLine(padding.x);
        text(items[i]);
    }
    ImGui::EndCombo();
    return picked;
}

bool Widgets::fold(const std::string& name, const char* title, std::string_view remark) {
    draw_rule();
    const float right = right_edge();
    ImGui::PushFont(theme::heading_font());
    const bool open =
        ImGui::TreeNodeEx(fmt::format("{}###{}", title, name).c_str(),
                          ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_NoTreePushOnOpen);
    ImGui::PopFont();
    // What opens at the foot of the panel would otherwise do so out of sight.
    if (ImGui::IsItemToggledOpen() && open)
        unfolded_ = name;
    else if (unfolded_ == name) {
        ImGui::SetScrollHereY(0);
        unfolded_.clear();
    }
    describe(name, {});
    right_aligned(remark, right, theme::dim);
    return open;
}

bool Widgets::fold(const std::string& name, const char* title, bool& open) {
    ImGui::GetStateStorage()->SetBool(ImGui::GetID(("###" + name).c_str()), open);
    const bool now = fold(name, title, "");
    return std::exchange(open, now) != now;
}

std::optional<double> Widgets::slider(const std::string& name, double share, float width,
                                      std::string_view tooltip) {
    auto place = static_cast<float>(std::clamp(share, 0.0, 1.0));
    ImGui::SetNextItemWidth(width);
    const bool moved =
        ImGui::SliderFloat(("##" + name).c_str(), &place, 0, 1, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActivated()) last_share_.reset();
    describe(name, tooltip);
    // A value that was rounded or refused must not be sent again while the pointer holds still.
    if (!moved || last_share_ == place) return std::nullopt;
    last_share_ = place;
    return place;
}

std::optional<std::string> Widgets::field(const std::string& name, const std::string& shown,
                                          float width, std::string_view tooltip) {
    std::array<char, 1024> buffer{};
    const auto draft = drafts_.find(name);
    (draft == drafts_.end() ? shown : draft->second).copy(buffer.data(), buffer.size() - 1);
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputText(("##" + name).c_str(), buffer.data(), buffer.size(),
                         ImGuiInputTextFlags_AutoSelectAll) &&
        ImGui::IsItemEdited()) {
        drafts_[name] = buffer.data();
    }
    if (ImGui::IsItemActivated()) text_at_focus_ = shown;
    const bool active = ImGui::IsItemActive();
    describe(name, tooltip);
    if (active) return std::nullopt;
    const auto finished = drafts_.extract(name);
    // Escape brings back the text at focus, which a running scene has outdated.
    if (!finished || finished.mapped() == shown || finished.mapped() == text_at_focus_)
        return std::nullopt;
    return finished.mapped();
}

}  // namespace carom
