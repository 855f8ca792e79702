#pragma once

#include <imgui.h>

namespace carom::test {

/// A Dear ImGui context with a display of 400 by 300, which keeps no settings in a file.
struct GuiContext {
    GuiContext() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {400, 300};
    }
    GuiContext(const GuiContext&) = delete;
    GuiContext& operator=(const GuiContext&) = delete;
    ~GuiContext() { ImGui::DestroyContext(); }
};

}  // namespace carom::test
