#include "viewer/panels/side_panel.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace carom {

void SidePanel::measure(float& height) {
    const float now = std::ceil(ImGui::GetCursorPosY() + ImGui::GetStyle().WindowPadding.y);
    is_settling_ |= std::exchange(height, now) != now;
}

void SidePanel::keep_in_sight() {
    measure(kept_height_);
}

void SidePanel::draw(const Viewport& area, Widgets& widgets, const std::function<void()>& body,
                     const std::function<void()>& foot) {
    is_settling_ = false;
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const auto fill = [&](const char* name, double top, double height, const auto& content) {
        const Vec2 low = area.corner + Vec2{0, top};
        const Vec2 high = low + Vec2{area.size.x, height};
        widgets.locate(name, to_imgui(low), to_imgui(high));
        // The scroll bar fits into the padding, so its coming changes no width.
        ImGui::SetNextWindowContentSize({static_cast<float>(area.size.x) - 2 * padding.x, 0});
        begin_docked(name, low, high - low, {padding.x, padding.y}, true);
        ImGui::PushClipRect(to_imgui(low),
                            to_imgui(high - Vec2{ImGui::GetStyle().ScrollbarSize, 0}), false);
        content();
        // A fold that has opened scrolls into sight only in the next frame.
        is_settling_ |= ImGui::GetCurrentWindow()->ScrollTarget.y < FLT_MAX;
        ImGui::PopClipRect();
        ImGui::End();
    };
    const double room = std::max<double>(area.size.y - kept_height_, em(3.5F));
    const double foot_height = foot ? std::round(std::min<double>(foot_height_, room)) : 0;
    fill("panel", 0, area.size.y - foot_height, [&] {
        if (std::exchange(wants_top_, false)) ImGui::SetScrollY(0);
        body();
        measure(body_height_);
    });
    if (!foot) return;

    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
    fill("panel.foot", area.size.y - foot_height, foot_height, [&] {
        foot();
        measure(foot_height_);
    });
    ImGui::PopStyleColor();
}

}  // namespace carom
