#include "viewer/input/plain_areas.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace carom {
namespace {

/// Dear ImGui draws a rectangle as these two triangles.
constexpr std::array<int, 6> rectangle_order{0, 1, 2, 0, 2, 3};
constexpr unsigned rectangle_indices = rectangle_order.size();
/// In square points. A smaller one costs less to draw than the change of state does.
constexpr float least_plain_area = 10'000;

const ImDrawVert* first_vertex(const ImDrawList& list, const ImDrawCmd& command, unsigned index) {
    return list.VtxBuffer.Data + command.VtxOffset + list.IdxBuffer.Data[index];
}

/// Whether a command's triangles from `index` on begin with such a rectangle.
bool is_plain_area(const ImDrawList& list, const ImDrawCmd& command, unsigned index) {
    const ImDrawIdx* order = list.IdxBuffer.Data + index;
    if (!std::equal(rectangle_order.begin(), rectangle_order.end(), order,
                    [&](int step, int found) { return found == *order + step; }))
        return false;
    const ImDrawVert* vertices = first_vertex(list, command, index);
    const ImVec2 low = vertices[0].pos;
    const ImVec2 high = vertices[2].pos;
    if (high.x < low.x || (high.x - low.x) * (high.y - low.y) < least_plain_area) return false;
    const std::array<ImVec2, 4> corners{{low, {high.x, low.y}, high, {low.x, high.y}}};
    const ImU32 opaque = vertices->col | IM_COL32_A_MASK;
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    return std::equal(
        corners.begin(), corners.end(), vertices, [&](ImVec2 corner, const ImDrawVert& vertex) {
            return vertex.pos.x == corner.x && vertex.pos.y == corner.y && vertex.uv.x == white.x &&
                   vertex.uv.y == white.y && vertex.col == opaque;
        });
}

/// The back end has the scissor test on, and sets its box anew for each command.
void clear_plain_area(const ImDrawList* list, const ImDrawCmd* command) {
    const ImDrawData& data = *ImGui::GetDrawData();
    const ImDrawVert* vertices = first_vertex(*list, *command, command->IdxOffset);
    const ImVec2 low = vertices[0].pos;
    const ImVec2 high = vertices[2].pos;
    const ImVec4 clip = command->ClipRect;
    const auto across = [&](float x) {
        return static_cast<GLint>(std::ceil(data.FramebufferScale.x * x - 0.5F));
    };
    const auto up = [&](float y) {
        return static_cast<GLint>(
            std::ceil(data.FramebufferScale.y * (data.DisplaySize.y - y) - 0.5F));
    };
    const GLint left = across(std::max(low.x, clip.x));
    const GLint right = across(std::min(high.x, clip.z));
    const GLint bottom = up(std::min(high.y, clip.w));
    const GLint top = up(std::max(low.y, clip.y));
    if (left >= right || bottom >= top) return;
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertices->col);
    glScissor(left, bottom, right - left, top - bottom);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void split_at_plain_areas(const ImDrawList& list, ImDrawCmd rest, ImVector<ImDrawCmd>& parts) {
    const unsigned end = rest.IdxOffset + rest.ElemCount;
    for (unsigned index = rest.IdxOffset; index + rectangle_indices <= end; index += 3) {
        if (!is_plain_area(list, rest, index)) continue;
        ImDrawCmd part = rest;
        part.ElemCount = index - rest.IdxOffset;
        if (part.ElemCount > 0) parts.push_back(part);
        part.IdxOffset = index;
        part.ElemCount = 0;
        part.UserCallback = clear_plain_area;
        parts.push_back(part);
        rest.IdxOffset = index + rectangle_indices;
        rest.ElemCount = end - rest.IdxOffset;
    }
    if (rest.ElemCount > 0 || rest.UserCallback) parts.push_back(rest);
}

}  // namespace

void clear_plain_areas_instead(ImDrawData& data) {
    for (int i = 0; i < data.CmdListsCount; ++i) {
        ImDrawList& list = *data.CmdLists[i];
        ImVector<ImDrawCmd> parts;
        for (const ImDrawCmd& command : list.CmdBuffer) split_at_plain_areas(list, command, parts);
        list.CmdBuffer.swap(parts);
    }
}

}  // namespace carom
