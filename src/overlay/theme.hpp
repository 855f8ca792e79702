#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>

#include "base/embedded_file.hpp"
#include "carom/vector.hpp"
#include "render/color_scale.hpp"

namespace carom {

/// For the shaders of Dear ImGui.
#ifdef IMGUI_IMPL_OPENGL_ES3
inline constexpr const char* overlay_shader_version = "#version 300 es";
#else
inline constexpr const char* overlay_shader_version = "#version 330 core";
#endif

/// The text font, then the heading font.
[[nodiscard]] std::span<const EmbeddedFile> font_files();

namespace theme {

// These follow the theme, so read them afresh in each frame.
inline bool light;
inline ImU32 text;
inline ImU32 dim;
inline ImU32 accent;
inline ImU32 selected;  ///< Behind the text of what is chosen.
inline ImU32 warning;
inline ImU32 arc;     ///< The strongest contrast with the scene.
inline ImU32 shadow;  ///< Parts `arc` or `text` from what lies behind it.
inline ImU32 panel;
inline ImU32 card;  ///< The panel's colour, a little see-through.
inline ImU32 well;  ///< Behind fields, tracks and plots.
inline ImU32 rule;  ///< Borders and grid lines.
inline std::array<ImU32, 3> axes;
/// For curves that must be told apart.
inline std::array<ImU32, 6> series;

[[nodiscard]] inline ImU32 faded(ImU32 color, double opacity) {
    return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * opacity) << IM_COL32_A_SHIFT;
}

/// Gives the current Dear ImGui context its fonts and style. `scale` is pixels for each pixel of
/// text on a 96 dpi screen, and `density` pixels for each window coordinate.
void apply(bool is_light, float scale, float density);

/// Sets only the colours above, for figures in another theme than the context's.
void use_palette(bool is_light);

[[nodiscard]] ImFont* heading_font();

}  // namespace theme

/// All layout is in heights of the font, so that it scales with the screen.
[[nodiscard]] inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// From OpenGL's name. It is a pointer in some versions of Dear ImGui, and an integer in others.
[[nodiscard]] inline ImTextureID texture_id(unsigned name) {
    return (ImTextureID)std::uintptr_t{name};  // NOLINT
}

/// Opaque.
[[nodiscard]] inline ImU32 to_imgui(Rgba color) {
    return IM_COL32(color.r, color.g, color.b, 255);
}

[[nodiscard]] inline ImVec2 to_imgui(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

}  // namespace carom
