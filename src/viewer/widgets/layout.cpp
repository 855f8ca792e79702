#include "viewer/widgets/layout.hpp"

namespace carom {

float equal_width(int count) {
    const auto items = static_cast<float>(count);
    return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (items - 1)) /
           items;
}

void begin_docked(const char* name, Vec2 corner, Vec2 size, Vec2 padding, bool scrolls) {
    ImGui::SetNextWindowPos(to_imgui(corner));
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(round(padding)));
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleVar(2);
}

void begin_handle(const char* name, Vec2 corner, Vec2 size, ImGuiWindowFlags more_flags) {
    ImGui::SetNextWindowPos(to_imgui(corner));
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing | more_flags);
    ImGui::PopStyleVar(2);
}

void begin_card(const char* name, const Viewport& viewport, Vec2 anchor, float width,
                bool takes_input) {
    const double inset = em(0.8F);
    const Vec2 place = viewport.corner + inset + anchor * (viewport.size - 2 * inset);
    const auto room = static_cast<float>(viewport.size.y - 2 * inset);
    width = std::min(width, static_cast<float>(viewport.size.x - 2 * inset));
    ImGui::SetNextWindowPos(to_imgui(place), ImGuiCond_Always, to_imgui(anchor));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room, em(4))});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::card);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     (takes_input ? 0 : ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar));
    ImGui::PopStyleColor();
}

Viewport end_card_at_foot(const Viewport& viewport) {
    const double height = ImGui::GetWindowPos().y - viewport.corner.y;
    ImGui::End();
    return {viewport.corner, {viewport.size.x, height}};
}

void draw_rule() {
    ImGui::Spacing();
    ImGui::Separator();
}

float width_for(const char* label) {
    return std::round(ImGui::CalcTextSize(label).x + em(1.2F));
}

float right_edge() {
    return ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
}

}  // namespace carom
