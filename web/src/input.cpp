#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <ranges>

#include "host.hpp"

// Input from the page's JavaScript, and what that must know of the GUI to serve fingers.

namespace carom::page {
namespace {

using emscripten::val;

void queue(const InputEvent& event) {
    window->events().push_back(event);
}

ImGuiID swiped_window = 0;
float scroll_before_swipe = 0;

/// Returns whether there is something to scroll at that place.
bool begin_swipe(float x, float y) {
    for (ImGuiWindow* under : std::views::reverse(ImGui::GetCurrentContext()->Windows)) {
        if (!under->Active || under->Hidden ||
            (under->Flags & ImGuiWindowFlags_NoMouseInputs) != 0 ||
            !under->OuterRectClipped.Contains({x, y})) {
            continue;
        }
        while (under->ScrollMax.y <= 0 && (under->Flags & ImGuiWindowFlags_ChildWindow) != 0)
            under = under->ParentWindow;
        swiped_window = under->ID;
        scroll_before_swipe = under->Scroll.y;
        return under->ScrollMax.y > 0;
    }
    return false;
}

void swipe_to(float pixels_down) {
    if (ImGuiWindow* swiped = ImGui::FindWindowByID(swiped_window))
        ImGui::SetScrollY(swiped, scroll_before_swipe - pixels_down);
}

/// The text field that has the keyboard, or null.
val focused_field() {
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    const ImGuiInputTextState& state = gui.InputTextState;
    if (gui.ActiveId == 0 || gui.ActiveId != state.ID) return val::null();
    val field = val::object();
    field.set("id", state.ID);
#if IMGUI_VERSION_NUM >= 19130
    field.set("text", std::string(state.TextA.Data));
#else
    field.set("text", std::string(state.InitialTextA.Data));
#endif
    field.set("isMultiline", (state.Flags & ImGuiInputTextFlags_Multiline) != 0);
    return field;
}

}  // namespace

EMSCRIPTEN_BINDINGS(input) {
    using emscripten::function;
    function(
        "movePointer", +[](double x, double y) {
            queue(PointerMoved{{x, y}});
        });
    function(
        "leavePointer", +[] { queue(PointerLeft{}); });
    function(
        "changeButton", +[](int button, bool down) {
            queue(ButtonChanged{button, down, emscripten_get_now() / 1000});
        });
    function(
        "turnWheel", +[](double x, double y) {
            queue(WheelTurned{{x, y}});
        });
    function(
        "pinch", +[](double x, double y, double shift_x, double shift_y, double spread) {
            queue(Pinched{{x, y}, {shift_x, shift_y}, spread});
        });
    function(
        "changeKey", +[](int key, int action, int modifiers) {
            queue(KeyChanged{key, key, 0, action, modifiers});
        });
    function(
        "typeCharacter", +[](unsigned code) { queue(CharacterTyped{code}); });
    function(
        "hasInput", +[] { return !window->events().empty(); });
    function("beginSwipe", begin_swipe);
    function("swipeTo", swipe_to);
    function("focusedField", focused_field);
}

}  // namespace carom::page
