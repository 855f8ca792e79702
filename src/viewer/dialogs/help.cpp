#include "viewer/dialogs/help.hpp"

#include "base/translation.hpp"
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
    topic(tr("Mouse"), {{tr("Left drag"), tr("Orbit; outside the ball, roll")},
                        {tr("Right drag"), tr("Pan (or middle drag)")},
                        {tr("Wheel"), tr("Zoom toward the pointer")},
                        {tr("Click"), tr("Select a sphere or an obstacle")},
                        {tr("Double click"), tr("Orbit around it")}});
    topic(tr("View"), {{"M", tr("Quaternion or matrix")},
                       {"E", tr("Equalize rotations")},
                       {"C", tr("Compare them side by side")},
                       {"K", tr("Keep this view as a keyframe")},
                       {"F", tr("Frame the box")},
                       {"1, 2, 3", tr("Look along x, y, z")},
                       {"0", tr("Back to the default view")},
                       {"O", tr("Orthographic or perspective")},
                       {"H", tr("Hide or show the panels")}});
    topic(tr("Files"), {{"P", tr("Presets")},
                        {"Ctrl+O", tr("Open; or drop a file on the window")},
                        {"Ctrl+S", tr("Save the scene or its state")},
                        {"Ctrl+P", tr("Save a picture or a film")},
                        {"F12", tr("Save a screenshot")},
                        {"Ctrl+Q", tr("Quit")}});
    ImGui::EndGroup();
    if (has_room) ImGui::SameLine(em(24.5F));
    ImGui::BeginGroup();
    topic(tr("Time"), {{tr("Space"), tr("Pause or play")},
                       {tr("Left, Right"), tr("A frame back, a frame on")},
                       {tr("Home, End"), tr("The ends of the timeline")},
                       {"N", tr("To the next collision")},
                       {"S", tr("Slow motion")},
                       {"R", tr("Restart")}});
    topic(tr("Editing"), {{"V", tr("Orbit and select")},
                          {"G", tr("Move spheres and obstacles")},
                          {"T", tr("Throw a sphere")},
                          {"U", tr("Turn an obstacle")},
                          {"A", tr("Add spheres")},
                          {tr("Delete"), tr("Take out what is selected")},
                          {tr("Up, Down"), tr("Heat, cool")},
                          {"B", tr("Reverse all velocities")},
                          {"Ctrl+Z, Ctrl+Y", tr("Undo, redo")},
                          {tr("Escape"), tr("Leave the tool, then the selection")}});
    ImGui::EndGroup();
}

}  // namespace carom
