#include "viewer/dialogs/help.hpp"

#include "viewer/widgets/widgets.hpp"

namespace carom {
namespace {

void topic(const char* title, std::initializer_list<std::pair<const char*, const char*>> rows) {
    heading(title);
    for (const auto& [input, action] : rows) {
        text(input, theme::accent);
        ImGui::SameLine(em(7.5F));
        text(action);
    }
    ImGui::Spacing();
}

}  // namespace

void draw_help() {
    const bool has_room = ImGui::GetContentRegionAvail().x > em(44);
    ImGui::BeginGroup();
    topic("Mouse", {{"Left drag", "Orbit; outside the ball, roll"},
                    {"Right drag", "Pan (or middle drag)"},
                    {"Wheel", "Zoom toward the pointer"},
                    {"Click", "Select a sphere or an obstacle"},
                    {"Double click", "Orbit around it"}});
    topic("View", {{"M", "Quaternion or matrix"},
                   {"E", "Equalize rotations"},
                   {"C", "Compare them side by side"},
                   {"F", "Frame the box"},
                   {"1, 2, 3", "Look along x, y, z"},
                   {"0", "Back to the default view"},
                   {"O", "Orthographic or perspective"},
                   {"H", "Hide or show the panels"}});
    topic("Files", {{"P", "Presets"},
                    {"Ctrl+O", "Open; or drop a file on the window"},
                    {"Ctrl+S", "Save the scene or its state"},
                    {"F12", "Save a screenshot"},
                    {"Ctrl+Q", "Quit"}});
    ImGui::EndGroup();
    if (has_room) ImGui::SameLine(em(24.5F));
    ImGui::BeginGroup();
    topic("Time", {{"Space", "Pause or play"},
                   {"Left, Right", "A frame back, a frame on"},
                   {"Home, End", "The ends of the timeline"},
                   {"N", "To the next collision"},
                   {"S", "Slow motion"},
                   {"R", "Restart"}});
    topic("Editing", {{"V", "Orbit and select"},
                      {"G", "Move spheres and obstacles"},
                      {"T", "Throw a sphere"},
                      {"U", "Turn an obstacle"},
                      {"A", "Add spheres"},
                      {"Delete", "Take out what is selected"},
                      {"Up, Down", "Heat, cool"},
                      {"B", "Reverse all velocities"},
                      {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
                      {"Escape", "Leave the tool, then the selection"}});
    ImGui::EndGroup();
}

}  // namespace carom
