#include "viewer/widgets/menus.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace carom {

bool close_open_menu() {
    const auto& open = ImGui::GetCurrentContext()->OpenPopupStack;
    if (open.empty()) return false;
    const ImGuiWindow* top = open.back().Window;
    if (top && (top->Flags & ImGuiWindowFlags_Modal) != 0) return false;
    ImGui::ClosePopupToLevel(open.Size - 1, true);
    return true;
}

}  // namespace carom
