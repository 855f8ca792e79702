#include <GLFW/glfw3.h>
#include <emscripten/emscripten.h>
#include <glad/gl.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <utility>

#include "host.hpp"

// What the viewer calls of Dear ImGui's GLFW back end, for a page. Keys keep GLFW's codes.

namespace {

constexpr auto gui_keys =
    std::to_array<std::pair<ImGuiKey, int>>({{ImGuiKey_Tab, GLFW_KEY_TAB},
                                             {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                             {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                             {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                             {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                             {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
                                             {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
                                             {ImGuiKey_Home, GLFW_KEY_HOME},
                                             {ImGuiKey_End, GLFW_KEY_END},
                                             {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                             {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                             {ImGuiKey_Space, GLFW_KEY_SPACE},
                                             {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                             {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                             {ImGuiKey_A, GLFW_KEY_A},
                                             {ImGuiKey_C, GLFW_KEY_C},
                                             {ImGuiKey_X, GLFW_KEY_X},
                                             {ImGuiKey_Y, GLFW_KEY_Y},
                                             {ImGuiKey_Z, GLFW_KEY_Z}});

void copy_gui_text(const char* text) {
    carom::page::host().call<void>("copyText", std::string(text));
}

/// The name of CSS's cursor.
const char* cursor_name(ImGuiMouseCursor cursor) {
    if (cursor == ImGuiMouseCursor_TextInput) return "text";
    if (cursor == ImGuiMouseCursor_Hand) return "pointer";
    if (cursor == ImGuiMouseCursor_ResizeEW) return "ew-resize";
    if (cursor == ImGuiMouseCursor_ResizeNS) return "ns-resize";
    return "";
}

}  // namespace

bool ImGui_ImplGlfw_InitForOpenGL(GLFWwindow* /*window*/, bool /*install_callbacks*/) {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
        copy_gui_text(text);
    };
#else
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { copy_gui_text(text); };
#endif
#if IMGUI_VERSION_NUM < 18700
    for (const auto& [gui_key, key] : gui_keys) ImGui::GetIO().KeyMap[gui_key] = key;
#endif
    return true;
}

void ImGui_ImplGlfw_Shutdown() {}

void ImGui_ImplGlfw_NewFrame() {
    const carom::Window& window = *carom::page::window;
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size{window.size()};
    const glm::vec2 density{window.pixel_density()};
    io.DisplaySize = {size.x, size.y};
    io.DisplayFramebufferScale = {density.x, density.y};
    static double last = emscripten_get_now();
    const double now = emscripten_get_now();
    // A browser's clock is coarse, and may not have moved.
    io.DeltaTime = static_cast<float>(std::max(now - std::exchange(last, now), 0.1) / 1000);
    carom::page::host()["canvas"]["style"].set("cursor",
                                               std::string(cursor_name(ImGui::GetMouseCursor())));
    // Chromium clears the canvas at a frame's first draw, but does not count a blit as one.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void ImGui_ImplGlfw_ScrollCallback(GLFWwindow* /*window*/, double x, double y) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseWheelEvent(static_cast<float>(x), static_cast<float>(y));
#else
    ImGui::GetIO().MouseWheelH += static_cast<float>(x);
    ImGui::GetIO().MouseWheel += static_cast<float>(y);
#endif
}

void ImGui_ImplGlfw_KeyCallback(GLFWwindow* /*window*/, int key, int /*scancode*/, int action,
                                int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    const bool control = (modifiers & GLFW_MOD_CONTROL) != 0;
    const bool shift = (modifiers & GLFW_MOD_SHIFT) != 0;
#if IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    for (const auto& [gui_key, code] : gui_keys) {
        if (code == key) io.AddKeyEvent(gui_key, action != GLFW_RELEASE);
    }
#else
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeysDown[key] = action != GLFW_RELEASE;
#endif
}

void ImGui_ImplGlfw_CharCallback(GLFWwindow* /*window*/, unsigned int code) {
    ImGui::GetIO().AddInputCharacter(code);
}
