#include "viewer/input/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "overlay/label_layout.hpp"
#include "overlay/theme.hpp"
#include "viewer/input/plain_areas.hpp"

namespace carom {
namespace {

void feed_key(GLFWwindow* handle, const KeyChanged& key) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_KeyCallback(handle, key.key, key.scancode, key.action, key.modifiers);
#else
    // This version knows no layouts, nor that Caps Lock may have been made a Ctrl key.
    if (key.symbol == GLFW_KEY_UNKNOWN) return;
    ImGui_ImplGlfw_KeyCallback(handle, key.symbol, key.scancode, key.action, key.modifiers);
    if (key.action != GLFW_RELEASE && (key.modifiers & GLFW_MOD_CONTROL) != 0)
        ImGui::GetIO().KeyCtrl = true;
#endif
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // A paused window draws no frames to blink in.
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init(overlay_shader_version);
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::follow_look(const Preferences& preferences) {
    const double density = window_.pixel_density().x;
    const Vec2 scale{window_.content_scale(), std::max(1.0, std::round(4 * density) / 4)};
    if (scale == scale_ && preferences.light == applied_.light &&
        preferences.text_scale == applied_.text_scale)
        return;
    // The back end starts afresh with the new font. If only its objects were made again, version
    // 1.86 would take its new buffers to be as large as the old ones.
    ImGui_ImplOpenGL3_Shutdown();
    theme::apply(preferences.light, static_cast<float>(scale.x * preferences.text_scale),
                 static_cast<float>(scale.y));
    ImGui_ImplOpenGL3_Init(overlay_shader_version);
    scale_ = scale;
    applied_ = preferences;
}

std::vector<InputEvent> Gui::take_input() {
    std::deque<InputEvent>& queue = window_.events();
    std::vector<InputEvent> taken;
    while (!queue.empty()) {
        // Moves, turns of the wheel and characters may each come as a run. A button or a key gets a
        // frame to itself, by when the GUI knows what the pointer is over.
        const InputEvent& next = queue.front();
        const bool alone =
            std::holds_alternative<ButtonChanged>(next) || std::holds_alternative<KeyChanged>(next);
        if (!taken.empty() && (alone || next.index() != taken.back().index())) break;
        taken.push_back(next);
        queue.pop_front();
    }
    return taken;
}

void Gui::feed(const InputEvent& event) {
    GLFWwindow* handle = window_.handle();
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        pointer_ = moved->place;
    } else if (const auto* change = std::get_if<ButtonChanged>(&event)) {
        const unsigned bit = 1U << change->button;
        buttons_ = change->down ? buttons_ | bit : buttons_ & ~bit;
    } else if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
        ImGui_ImplGlfw_ScrollCallback(handle, wheel->steps.x, wheel->steps.y);
    } else if (const auto* key = std::get_if<KeyChanged>(&event)) {
        feed_key(handle, *key);
    } else if (const auto* typed = std::get_if<CharacterTyped>(&event)) {
        ImGui_ImplGlfw_CharCallback(handle, typed->code);
    } else if (buttons_ == 0) {
        pointer_ = Vec2{-1e9};
    }
}

std::vector<InputEvent> Gui::begin_frame(const Preferences& preferences) {
    follow_look(preferences);
    std::vector<InputEvent> input = take_input();
    for (const InputEvent& event : input) feed(event);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();

    // The back end has just polled the mouse as it is now; the queue says how it was.
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 pointer = to_imgui(pointer_);
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) {
        const bool down = (buttons_ >> button & 1U) != 0;
#if IMGUI_VERSION_NUM >= 18700
        io.AddMousePosEvent(pointer.x, pointer.y);
        io.AddMouseButtonEvent(button, down);
#else
        io.MousePos = pointer;
        io.MouseDown[button] = down;
#endif
    }
    ImGui::NewFrame();
    begin_labels();
    return input;
}

void Gui::end_frame() {
    ImGui::Render();
    clear_plain_areas_instead(*ImGui::GetDrawData());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace carom
